copies:
  en: "{message}, in each of {copies} copies"
  zh: "{message}，{copies} 个副本都是如此"
in-prefab:
  en: "{message} (from {prefab})"
  zh: "{message}（来自 {prefab}）"
crossing:
  en: "{message}; the remedy changes what covers what, as {first} and {second} overlap"
  zh: "{message}；由于 {first} 与 {second} 重叠，修改会改变遮挡关系"
aside:
  en: "{advice}; {aside}"
  zh: "{advice}；{aside}"
resorted:
  en: "{nodes} taken to be sorted by a plugin, so that like draws with like"
  zh: 假定 {nodes} 已由插件重新排序，同类节点相邻绘制
