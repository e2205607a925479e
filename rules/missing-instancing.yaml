severity: warning
engines: [cocos, unity]
summary:
  en: Repeats of one mesh and material that instancing would merge
  zh: 可以用实例化合并的相同网格与材质
why:
  en: Sharing a material does not batch meshes. With instancing, the same sub-mesh under the same material is one call.
  zh: 仅仅共用材质并不能让网格合批。启用实例化后，同一材质下的同一子网格只需一次绘制。
fix:
  en: Switch instancing on in the material. Transparent instances are no longer sorted by distance, so look at those.
  zh: 在材质中启用实例化。半透明的实例不再按距离排序，请检查效果。
options:
  min-repeats:
    schema: {type: integer, minimum: 2}
    default: 2
    help:
      en: The fewest repeats of one mesh that are worth reporting.
      zh: 同一网格至少重复多少次才报告。
messages:
  repeats:
    en: "{nodes} {nodes:repeats|repeat} a mesh with {material}, one call each"
    zh: "{nodes} 重复使用同一网格和 {material}，每个都是一次绘制"
  enable:
    en: tick USE INSTANCING on {material}
    zh: 在 {material} 上勾选 USE INSTANCING
  own-material:
    en: replace {material} with a copy in the project that has USE INSTANCING ticked
    zh: 把 {material} 换成项目中一个勾选了 USE INSTANCING 的副本
  copy:
    en: >-
      give these nodes a copy of {material} with USE INSTANCING ticked; the original must stay as it is, because a skinned
      mesh without baked animation uses it
    zh: 为这些节点指定一份勾选了 USE INSTANCING 的 {material} 副本；原材质被未烘焙动画的蒙皮网格使用，不能修改
