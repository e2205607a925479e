# What each kind of fix does, and what to look at afterwards.
kind-materials: {en: use one material in place of equal copies, zh: 用同一个材质代替内容相同的副本}
kind-order: {en: reorder siblings that cannot overlap, zh: 调整互不重叠的同级节点的顺序}
kind-atlases: {en: put loose images into auto atlases, zh: 把散图放入自动图集}
kind-instancing: {en: switch instancing on in materials, zh: 在材质上启用实例化}
kind-labels: {en: set the Cache Mode of Labels, zh: 设置 Label 的 Cache Mode}
kind-sorting: {en: add Sorting2D inside Masks, zh: 在 Mask 内添加 Sorting2D}
kind-buffer: {en: make the 2D vertex buffers larger, zh: 增大 2D 顶点缓冲区}
caution-instancing:
  en: transparent instances are no longer sorted by distance
  zh: 半透明的实例不再按距离排序
caution-labels:
  en: a new Cache Mode can shift text a little
  zh: 新的 Cache Mode 可能让文字略有偏移
caution-sorting:
  en: a node that a script adds to such a list later needs a Sorting Order too
  zh: 脚本之后添加到列表中的节点也需要设置 Sorting Order
caution-buffer:
  en: each 2D vertex buffer takes more memory
  zh: 每个 2D 顶点缓冲区会占用更多内存
