severity: warning
engines: [cocos, cocos2, unity]
summary:
  en: A Mask inside a run that would batch
  zh: Mask 夹在本可合批的节点之间
why:
  en: >-
    A Mask draws twice itself, and what it holds batches with nothing outside. That is a fixed cost. The avoidable part
    is the batch around it, which it cuts in two.
  zh: Mask 自身要绘制两次，其内容也不与外部合批，这是固定开销。可以避免的是被它一分为二的外部批次。
fix:
  en: >-
    Draw the Mask before or after the run. For round avatars and icons, art that is already cut to shape needs no Mask.
    For Unity's uGUI, see docs/ugui.md.
  zh: 把 Mask 放在这批节点之前或之后绘制。圆形头像和图标可以直接使用裁好形状的图片，不需要 Mask。Unity uGUI 见 docs/ugui.md。
messages:
  splits:
    en: "{nodes} {nodes:splits|split} the batch of {first} and {second}"
    zh: "{nodes} 打断了 {first} 与 {second} 的批次"
  own-cost:
    en: the Mask itself costs {calls} more, and art that is already cut to shape needs no Mask
    zh: Mask 自身另需 {calls} 次绘制，改用预先裁好的图片即可省去
