no-such-tier:
  en: drawCallBudget has no entry for tier {tier}
  zh: drawCallBudget 中没有 {tier} 档位
heading:
  en: ": budget {budget} on tier {tier}, {size} instances to a batch"
  zh: ：{tier} 档位的预算为 {budget}，每批 {size} 个实例
pass: {en: PASS, zh: 通过}
over:
  en: FAIL ({over} over)
  zh: 未通过（超出 {over}）
variant:
  en: "{name}: {total} {total:call|calls} = {opaque} opaque + {shadow} shadow; floor {floor}, coupling cost {coupling}"
  zh: "{name}：{total} 次绘制 = {opaque} 不透明 + {shadow} 阴影；下限 {floor}，分槽开销 {coupling}"
column-slot: {en: slot, zh: 材质槽}
column-instances: {en: instances, zh: 实例}
column-casters: {en: casters, zh: 投影实例}
column-opaque: {en: opaque, zh: 不透明}
column-shadow: {en: shadow, zh: 阴影}
