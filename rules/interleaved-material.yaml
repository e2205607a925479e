severity: warning
engines: [cocos, cocos2, unity]
summary:
  en: A custom or grayscale material inside a run that would batch
  zh: 自定义或灰度材质夹在本可合批的节点之间
why:
  en: A change of material ends the batch, and changing back begins another. Grayscale is a material of its own.
  zh: 切换材质会结束当前批次，切换回来又会开始新的批次。Grayscale 也是一种单独的材质。
fix:
  en: >-
    Draw the nodes of one material next to each other, where that does not change which node is on top. For Unity's
    uGUI, see docs/ugui.md.
  zh: 在不改变遮挡关系的前提下，把使用同一材质的节点排在一起绘制。Unity uGUI 见 docs/ugui.md。
messages:
  splits:
    en: "{nodes} {nodes:splits|split} the batch of {first} and {second} with {material}"
    zh: "{nodes} 使用 {material}，打断了 {first} 与 {second} 的批次"
