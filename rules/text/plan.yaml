headline:
  en: "{total} draw calls in {files} {files:file|files}. The steps leave {after}, which is {share}% fewer."
  zh: "{files} 个文件共 {total} 次绘制。完成各步骤后剩 {after} 次，减少 {share}%。"
no-steps:
  en: "{total} draw {total:call|calls} in {files} {files:file|files}. There is no step that dclint can make; `dclint` lists what can be done by hand."
  zh: "{files} 个文件共 {total} 次绘制。没有 dclint 可以自动完成的步骤；运行 `dclint` 可查看需要手动处理的问题。"
screen:
  en: "{name}: {draw_calls} -> {after}, budget {budget}"
  zh: "{name}：{draw_calls} -> {after}，预算 {budget}"
more-screens:
  en: "{more} more {more:screen|screens}; --verbose lists them"
  zh: 另有 {more} 个界面；使用 --verbose 可全部列出
steps: {en: Steps that dclint can make, zh: dclint 可以执行的步骤}
more-steps:
  en: "{more} smaller {more:step|steps}; --verbose lists them"
  zh: 另有 {more} 个较小的步骤；使用 --verbose 可全部列出
saving: {en: "{name} (-{saves})", zh: "{name}（-{saves}）"}
helps: {en: "helps {names}", zh: "改善 {names}"}
helps-none: {en: helps other files of the project, zh: 改善项目中的其他文件}
with-memory:
  en: "{helps}; {megabytes:g} MB of texture memory"
  zh: "{helps}；占用 {megabytes:g} MB 纹理内存"
how:
  en: Make one with `dclint fix --step ID`, or all with `dclint fix --step all`. Add `--diff` to look first.
  zh: 用 `dclint fix --step ID` 执行一步，或用 `dclint fix --step all` 全部执行。加上 `--diff` 可先预览。
options:
  en: Options for the team to decide, each counted on the project as it is
  zh: 需要团队决定的方案（均按项目现状计算）
leaves: {en: "leaves {after} ({share}% fewer)", zh: "剩 {after} 次（减少 {share}%）"}
leaves-until-worn:
  en: "leaves {after} on empty pages ({share}% fewer), but up to {worn} once they are full"
  zh: 图集页为空时剩 {after} 次（减少 {share}%），写满后最多回到 {worn} 次
costs: {en: "cost: {cost}", zh: "代价：{cost}"}
option-sorting-2d:
  en: order all 2D nodes with Sorting2D, and set Cache Mode to CHAR where the text allows
  zh: 用 Sorting2D 为所有 2D 节点排序，并在文字允许时把 Cache Mode 设为 CHAR
cost-sorting-2d:
  en: Creator 3.8.7 or later with the sorting-2d module; every pop-up then needs a higher Sorting Layer
  zh: 需要 Creator 3.8.7 及以上并启用 sorting-2d 模块；之后每个弹窗都要使用更高的 Sorting Layer
option-multi-texture:
  en: add a plug-in that lets one batch have 8 textures
  zh: 接入多纹理合批插件，让一个批次可以使用 8 张纹理
cost-multi-texture:
  en: third-party code that patches the engine; a script patch does not work in native builds
  zh: 引入修改引擎的第三方代码；脚本补丁在原生平台上不生效
option-layered-lists:
  en: "draw each list in layers: the backgrounds of all items, then all icons, then all text"
  zh: 分层绘制每个列表：先画所有条目的背景，再画所有图标，最后画所有文字
cost-layered-lists:
  en: a list component or plug-in that does it, and a test of each script that finds an item's children
  zh: 需要相应的列表组件或插件，并检查每个查找条目子节点的脚本
option-bitmap-font:
  en: draw all text with a bitmap font whose page is in the sprites' atlas
  zh: 所有文字改用位图字体，并把字体图片放入 Sprite 所在的图集
cost-bitmap-font:
  en: new art and a fixed set of characters, so not for names or chat that players type
  zh: 需要新的美术资源，且字符集固定，不适用于玩家输入的名字或聊天
option-dynamic-atlas:
  en: switch the dynamic atlas on, and set Cache Mode to BITMAP
  zh: 启用动态合图，并把 Cache Mode 设为 BITMAP
cost-dynamic-atlas:
  en: up to 80 MB more memory; each Label that opens or changes takes new room, and only a scene load frees it
  zh: 最多多占 80 MB 内存；每个新建或变化的 Label 都会占用新的空间，只有加载场景才会释放
column-screen: {en: Screen, zh: 界面}
column-now: {en: Now, zh: 当前}
column-after: {en: After, zh: 之后}
column-budget: {en: Budget, zh: 预算}
column-step: {en: Step, zh: 步骤}
column-saves: {en: Saves, zh: 减少}
column-files: {en: Files, zh: 文件数}
column-memory: {en: MB, zh: MB}
column-change: {en: Change, zh: 修改}
column-check: {en: Check, zh: 请检查}
column-option: {en: Option, zh: 方案}
column-cost: {en: Cost, zh: 代价}
after:
  en: "{helps}; make it after {steps}"
  zh: "{helps}；请在 {steps} 之后执行"
