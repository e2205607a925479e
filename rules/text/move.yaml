after: {en: after, zh: 之后}
before: {en: before, zh: 之前}
siblings:
  en: move {nodes} {side} {anchor}
  zh: 把 {nodes} 移到 {anchor} {side}
regroup:
  en: draw {nodes} {side} {anchor} (with Sorting2D, or from a shared node placed there)
  zh: 让 {nodes} 在 {anchor} {side}绘制（使用 Sorting2D，或移到放在该处的公共节点下）
and:
  en: "{first}, and {then}"
  zh: "{first}，并{then}"
harmless:
  en: "{advice}; they do not overlap"
  zh: "{advice}；它们互不重叠"
