severity: warning
engines: [cocos, cocos2]
summary:
  en: A Graphics inside a run that would batch
  zh: Graphics 夹在本可合批的节点之间
why:
  en: >-
    Each Graphics is one call that merges with nothing, and it cuts the batch around it in two. Its shapes come from
    scripts, so they are taken to stay inside the node's UITransform.
  zh: 每个 Graphics 都是一次无法合批的绘制，还会把周围的批次一分为二。图形由脚本绘制，因此假定它不超出节点的 UITransform。
fix:
  en: Draw the Graphics before or after the run, or replace a plain shape with a Sprite from the same atlas.
  zh: 把 Graphics 放在这批节点之前或之后绘制，或用同一图集中的 Sprite 代替简单图形。
messages:
  splits:
    en: "{nodes} {nodes:splits|split} the batch of {first} and {second}"
    zh: "{nodes} 打断了 {first} 与 {second} 的批次"
