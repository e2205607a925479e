severity: warning
engines: [cocos]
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
  en: Draw the list level by level, with Sorting2D or with one container for each level, or put the row's images in one atlas.
  zh: 用 Sorting2D 或为每一层建一个容器，让列表分层绘制；或把一行用到的图片放进同一张图集。
messages:
  copies:
    en: "the {copies} copies of {prefab} do not batch with each other: +{each} per copy"
    zh: "{prefab} 的 {copies} 个副本之间无法合批：每个副本 +{each}"
  levels:
    en: >-
      draw the copies level by level: give each node of the prefab a Sorting2D with its own Sorting Order (3.8.7 and
      later), or keep each level under one container
    zh: 让副本分层绘制：为预制体的每个节点添加 Sorting2D 并设置各自的 Sorting Order（3.8.7 及以上），或把每一层放在同一个容器下
  containers:
    en: "draw the copies level by level: keep each node of the prefab, for all copies, under one container"
    zh: 让副本分层绘制：把所有副本中的同一个节点放在同一个容器下
  char:
    en: set the Labels' Cache Mode to CHAR
    zh: 把其中 Label 的 Cache Mode 设为 CHAR
