severity: warning
engines: [cocos, cocos2, unity]
summary:
  en: Textures drawn as A B A that could be A A B
  zh: 纹理按 A B A 交替绘制，本可以是 A A B
why:
  en: A batch has one texture, and only neighbours in draw order merge.
  zh: 一个批次只能使用一张纹理，而且只有绘制顺序上相邻的节点才能合批。
fix:
  en: >-
    Draw the nodes of one texture next to each other. No move that is offered changes which node is on top. In Cocos,
    a move is a warning only among siblings that pass the test in docs/safety.md. For Unity's uGUI, see docs/ugui.md.
  zh: >-
    把使用同一纹理的节点排在一起绘制。建议的移动都不会改变遮挡关系。在 Cocos 中，只有通过 docs/safety.md
    所述检查的同级节点之间的移动才会报告为警告。Unity uGUI 见 docs/ugui.md。
messages:
  in-list:
    en: the nodes under {mask} change texture more often than they need to
    zh: "{mask} 下的节点切换纹理的次数多于必要"
  splits:
    en: "{nodes} {nodes:splits|split} the batch of {first} and {second} with another texture"
    zh: "{nodes} 使用另一张纹理，打断了 {first} 与 {second} 的批次"
