severity: warning
engines: [unity]
summary:
  en: A nested Canvas that cuts the batches of its parent
  zh: 打断父 Canvas 批次的嵌套 Canvas
why:
  en: >-
    A nested Canvas batches alone. It also cuts its parent in two: what comes before it shares no draw with what comes
    after it, even if the nested Canvas draws nothing.
  zh: 嵌套的 Canvas 单独合批，还会把父 Canvas 一分为二：它之前和之后的图形无法合批，即使它自己什么也不绘制。
fix:
  en: >-
    Make it the last child, so that nothing of its parent comes after it. Removing the Canvas saves more, but a change
    inside it then rebuilds the whole parent, so that is info.
  zh: 把它移到同级节点的最后，使父 Canvas 在它之后不再有图形。删除该 Canvas 节省更多，但其内部的变化会使整个父 Canvas 重建，只作为 info 报告。
messages:
  cuts:
    en: "{nodes} {nodes:is a nested Canvas that cuts|are nested Canvases that cut} the batches of the parent"
    zh: "{nodes} 是嵌套的 Canvas，打断了父 Canvas 的批次"
  alone:
    en: "{nodes} {nodes:is a nested Canvas, which shares|are nested Canvases, which share} no draw with anything else"
    zh: "{nodes} 是嵌套的 Canvas，无法与其他任何内容合批"
  remove:
    en: remove the Canvas component, and its Graphic Raycaster
    zh: 删除 Canvas 组件及其 Graphic Raycaster
  rebuilds:
    en: keep it if a script uses it, or if its content changes often
    zh: 如果有脚本用到它，或其内容经常变化，则应保留
