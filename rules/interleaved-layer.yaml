severity: warning
engines: [cocos, cocos2]
summary:
  en: Layers drawn as A B A that could be A A B
  zh: Layer 按 A B A 交替绘制，本可以是 A A B
why:
  en: A batch has one Layer. A node on another cuts the batch in two, even if no camera sees that node.
  zh: 一个批次只能属于一个 Layer。其他 Layer 的节点会把批次一分为二，即使没有相机能看到它。
fix:
  en: Draw the nodes of one Layer next to each other, or correct the Layer if it was set by mistake.
  zh: 把同一 Layer 的节点排在一起绘制；如果 Layer 是误设的，请改正。
messages:
  splits:
    en: "{nodes} {nodes:splits|split} the batch of {first} and {second} with another Layer"
    zh: "{nodes} 位于另一个 Layer，打断了 {first} 与 {second} 的批次"
