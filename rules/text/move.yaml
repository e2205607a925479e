after: {en: after, zh: 之后}
before: {en: before, zh: 之前}
siblings:
  en: move {nodes} {side} {anchor}
  zh: 把 {nodes} 移到 {anchor} {side}
regroup:
  en: draw {nodes} {side} {anchor} (under a node placed there, or with Sorting2D)
  zh: 让 {nodes} 在 {anchor} {side}绘制（移到放在该处的节点下，或使用 Sorting2D）
reparent:
  en: draw {nodes} {side} {anchor} (under a node placed there)
  zh: 让 {nodes} 在 {anchor} {side}绘制（移到放在该处的节点下）
and:
  en: "{first}, and {then}"
  zh: "{first}，并{then}"
harmless:
  en: "{advice}; they do not overlap"
  zh: "{advice}；它们互不重叠"
