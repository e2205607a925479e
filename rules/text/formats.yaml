count:
  en: "{path}: {total} draw {total:call|calls} on {platform}, {achievable} achievable"
  zh: "{path}：在 {platform} 上 {total} 次绘制调用，可降至 {achievable} 次"
likely:
  en: likely, not certain; read from a script's source
  zh: 很可能但不确定；依据脚本源码推断
was:
  en: was +{was}
  zh: 之前为 +{was}
source:
  en: edit {path}:{line}
  zh: 请修改 {path}:{line}
fix-safe:
  en: fixable with dclint fix
  zh: 可用 dclint fix 修复
fix-unsafe:
  en: fixable with dclint fix --unsafe
  zh: 可用 dclint fix --unsafe 修复
summary:
  en: "{findings} {findings:finding|findings} in {files} checked {files:file|files}"
  zh: 已检查 {files} 个文件，发现 {findings} 个问题
compared:
  en: compared with {ref}, leaving out {accepted} {accepted:finding|findings} that got no worse
  zh: 已与 {ref} 比较，略去 {accepted} 个没有变差的问题
unread:
  en: "{count} {count:file|files} could not be read"
  zh: "{count} 个文件无法读取"
passed: {en: passed, zh: 通过}
failed: {en: failed, zh: 未通过}
more:
  en: and {count} more
  zh: 另有 {count} 项
file: {en: File, zh: 文件}
draw-calls: {en: Draw calls, zh: 绘制调用}
achievable: {en: Achievable, zh: 可降至}
budget: {en: Budget, zh: 预算}
cost: {en: Cost, zh: 代价}
rule: {en: Rule, zh: 规则}
finding: {en: Finding, zh: 问题}
cause: {en: Cause, zh: 原因}
note: {en: Note, zh: 备注}
screen: {en: Screen, zh: 界面}
parts: {en: Parts, zh: 组成}
summary-with-screens:
  en: "{findings} {findings:finding|findings} in {screens} checked {screens:screen|screens} and {files} {files:file|files}"
  zh: 已检查 {screens} 个界面和 {files} 个文件，发现 {findings} 个问题
with-budget:
  en: "{text}, budget {budget}"
  zh: "{text}，预算 {budget}"
step-in:
  en: "in {path}: {step}"
  zh: 在 {path} 中：{step}
effort-setting: {en: "effort: setting", zh: 工作量：改设置}
effort-drag: {en: "effort: drag", zh: 工作量：拖动节点}
effort-restructure: {en: "effort: restructure", zh: 工作量：调整结构}
causes:
  en: "changes: {causes}"
  zh: 改动：{causes}
