severity: warning
engines: [cocos, cocos2, unity]
summary:
  en: A prefab whose copies do not batch with each other
  zh: 多个副本之间无法合批的预制体
why:
  en: >-
    Nodes are drawn depth first, so a list draws all of one row before the next, and every row pays for every change of
    texture again. The cost is that of one copy, times the copies in the file or those declared under `copies` in the
    config.
  zh: >-
    节点按深度优先绘制，列表会画完一整行再画下一行，于是每一行都要为每次纹理切换再付一次开销。开销等于单个副本的开销乘以文件中的副本数，或配置里
    `copies` 声明的数量。
fix:
  en: >-
    Put the row's images in one atlas, or draw the list layer by layer: all backgrounds, then all icons, then all
    Labels. Under the Mask of a list, Sorting2D does that with no node moved (Creator 3.8.7 and later). Anywhere else
    each layer needs its own parent node, so the finding is info. For Unity's uGUI, see docs/ugui.md.
  zh: >-
    把一行用到的图片放进同一张图集，或让列表分层绘制：先画所有背景，再画所有图标，最后画所有 Label。在列表的 Mask 之下，Sorting2D
    无需移动节点即可做到（Creator 3.8.7 及以上）；其他情况下每一层都需要单独的父节点，因此以 info 级别报告。Unity uGUI 见 docs/ugui.md。
messages:
  list:
    en: the {copies} copies of {prefab} do not batch with each other
    zh: "{prefab} 的 {copies} 个副本之间无法合批"
  copies:
    en: "the {copies} copies of {prefab} do not batch with each other: +{each} per copy"
    zh: "{prefab} 的 {copies} 个副本之间无法合批：每个副本 +{each}"
  layers:
    en: "draw the copies layer by layer: for each of {nodes}, put all its copies under one parent node"
    zh: 让副本分层绘制：对 {nodes} 中的每个节点，把它的所有副本放在同一个父节点下
  orders:
    en: "draw the copies layer by layer: give each of {nodes} its own Order in Layer, rising in this order"
    zh: 让副本分层绘制：按顺序为 {nodes} 分别设置递增的 Order in Layer
