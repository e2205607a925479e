severity: warning
engines: [cocos, cocos2]
summary:
  en: Spine, DragonBones, a TiledMap, particles or a UIMeshRenderer inside a run that would batch
  zh: Spine、DragonBones、TiledMap、粒子或 UIMeshRenderer 夹在本可合批的节点之间
why:
  en: >-
    These never merge with sprites. Their own calls are a fixed cost; the batch that they cut in two is not. They are
    taken to stay inside their node's UITransform.
  zh: 它们不会与 Sprite 合批。自身的绘制是固定开销，被它们一分为二的批次则可以避免。假定它们不超出节点的 UITransform。
fix:
  en: Draw them before or after the run.
  zh: 把它们放在这批节点之前或之后绘制。
messages:
  splits:
    en: "{nodes} ({kind}) {nodes:splits|split} the batch of {first} and {second}"
    zh: "{nodes}（{kind}）打断了 {first} 与 {second} 的批次"
