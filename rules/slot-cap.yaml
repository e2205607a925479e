severity: warning
engines: [cocos, cocos2, unity]
summary:
  en: A renderer with more material slots than its tier allows
  zh: 材质槽数量超过设备档位上限的渲染器
why:
  en: >-
    Each slot's sub-mesh is drawn on its own, in every pass and for every camera. The tiers allow 2 (low), 3 (mid) and
    4 (high). The cost is that of the slots past the cap.
  zh: 每个材质槽对应的子网格都要在每个 pass、每个相机中单独绘制。各档位的上限为 2（low）、3（mid）和 4（high）。开销按超出上限的槽位计算。
fix:
  en: Merge materials in the modelling tool, with one texture sheet for those that are merged.
  zh: 在建模软件中合并材质，并让被合并的材质共用一张贴图。
options:
  max-slots:
    schema: {type: integer, minimum: 1}
    default: null
    help:
      en: The cap, in place of the tier's.
      zh: 上限，用来代替档位的默认值。
  whole-prefab:
    schema: {type: boolean}
    default: false
    help:
      en: Apply the cap to the distinct materials of a whole prefab, not to each renderer.
      zh: 对整个预制体用到的不同材质数量应用上限，而不是对每个渲染器。
messages:
  renderer:
    en: "{node} has {slots} material slots, and the cap on tier {tier} is {cap}"
    zh: "{node} 有 {slots} 个材质槽，{tier} 档位的上限是 {cap}"
  prefab:
    en: "{node} uses {slots} materials, and the cap on tier {tier} is {cap}"
    zh: "{node} 使用了 {slots} 种材质，{tier} 档位的上限是 {cap}"
  merge:
    en: merge materials in the model until Materials has {cap} entries or fewer, or raise max-slots in the config
    zh: 在模型中合并材质，使 Materials 不超过 {cap} 项，或在配置中调高 max-slots
  unused:
    en: remove the entries of Materials that no sub-mesh uses
    zh: 删除 Materials 中没有子网格使用的项
