severity: warning
engines: [cocos, unity]
summary:
  en: Textures drawn as A B A that could be A A B
  zh: 纹理按 A B A 交替绘制，本可以是 A A B
why:
  en: A batch has one texture, and only neighbours in draw order merge.
  zh: 一个批次只能使用一张纹理，而且只有绘制顺序上相邻的节点才能合批。
fix:
  en: Draw the nodes of one texture next to each other. Only moves that keep what covers what are offered.
  zh: 把使用同一纹理的节点排在一起绘制。只会建议不改变遮挡关系的移动。
messages:
  splits:
    en: "{nodes} {nodes:splits|split} the batch of {first} and {second} with another texture"
    zh: "{nodes} 使用另一张纹理，打断了 {first} 与 {second} 的批次"
