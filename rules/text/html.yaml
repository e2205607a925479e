title: {en: dclint draw-call report, zh: dclint 绘制调用报告}
files: {en: Files by share of budget, zh: 文件（按预算占比排序）}
filter: {en: Filter by path or rule, zh: 按路径或规则筛选}
no-files: {en: No files., zh: 没有文件。}
calls:
  en: draw {total:call|calls} on {platform}
  zh: 次绘制调用（{platform}）
budget:
  en: budget {budget}
  zh: 预算 {budget}
over:
  en: "{excess} over the budget of {budget}"
  zh: 超出预算 {excess} 次（预算 {budget}）
achievable:
  en: "{achievable} achievable"
  zh: 可降至 {achievable} 次
elsewhere:
  en: "{total} on {platform}"
  zh: "{platform} 上 {total} 次"
assumptions:
  en: An estimate, resting on {count} {count:assumption|assumptions}
  zh: 估算值，基于 {count} 条假设
strip: {en: Draw calls from first to last, zh: 从先到后的绘制调用}
reasons: {en: Why new calls begin, zh: 产生新调用的原因}
batches: {en: Batches in draw order, zh: 批次（按绘制顺序）}
layout: {en: Layout by batch, zh: 布局（按批次着色）}
partial: {en: largest nodes only, zh: 仅显示最大的节点}
findings: {en: What to change, zh: 如何改进}
no-batches: {en: This file draws nothing., zh: 此文件不绘制任何内容。}
no-layout: {en: Nothing here has a place on a 2D screen., zh: 此文件没有位于 2D 画面上的内容。}
no-findings: {en: No findings., zh: 没有发现问题。}
hint:
  en: Nodes with one colour and number share a draw call. Choose a node, batch or finding to light up the rest. Arrow keys step, Esc clears.
  zh: 颜色和编号相同的节点共用一次绘制调用。选择节点、批次或问题即可高亮相关内容；方向键切换，Esc 取消。
zoom-in: {en: Zoom in, zh: 放大}
zoom-out: {en: Zoom out, zh: 缩小}
texture: {en: Texture, zh: 纹理}
material: {en: Material, zh: 材质}
nodes: {en: Nodes, zh: 节点}
stage-mesh: {en: 3D, zh: 3D}
stage-shadow: {en: shadow, zh: 阴影}
needs-script: {en: This report needs JavaScript., zh: 此报告需要启用 JavaScript。}
