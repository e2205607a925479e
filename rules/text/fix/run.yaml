written:
  en: "{files} {files:file|files} written: {before} -> {after} draw calls"
  zh: 已写入 {files} 个文件：绘制次数 {before} -> {after}
not-written:
  en: "{files} {files:file|files} would change: {before} -> {after} draw calls"
  zh: 将修改 {files} 个文件：绘制次数 {before} -> {after}
nothing:
  en: "nothing to fix: {before} draw {before:call|calls}"
  zh: 没有可修复的内容：共 {before} 次绘制
created:
  en: "{path}: new"
  zh: "{path}：新建"
edited:
  en: "{path}: edited"
  zh: "{path}：已修改"
held-back:
  en: "held back, would save {saving}: {message}"
  zh: 未执行，可再减少 {saving} 次：{message}
needs-unsafe-atlases: {en: auto atlases for loose images (--unsafe), zh: 为散图创建自动图集（--unsafe）}
needs-unsafe-instancing: {en: instancing on materials (--unsafe), zh: 在材质上启用实例化（--unsafe）}
needs-unsafe-labels: {en: Label cache modes (--unsafe), zh: 修改 Label 的缓存模式（--unsafe）}
needs-unsafe-sorting: {en: Sorting2D components (--unsafe), zh: 添加 Sorting2D 组件（--unsafe）}
needs-unsafe-buffer: {en: a larger vertex buffer (--unsafe), zh: 增大顶点缓冲区（--unsafe）}
needs-sorting-module:
  en: Sorting2D components (--unsafe, with Creator 3.8.7 or later and the sorting-2d module on under Feature Cropping)
  zh: 添加 Sorting2D 组件（--unsafe，需要 Creator 3.8.7 及以上，并在功能裁剪中启用 sorting-2d 模块）
atlas-memory:
  en: an atlas in {folder} would take {megabytes:.0f} MB of texture memory, over --max-atlas-mb {limit:g}
  zh: "{folder} 中的图集将占用 {megabytes:.0f} MB 纹理内存，超过 --max-atlas-mb {limit:g}"
atlas-shader:
  en: an atlas in {folder} would change the texture coordinates of {image}, which a custom material draws
  zh: "{folder} 中的图集会改变 {image} 的纹理坐标，而它由自定义材质绘制"
atlas-image:
  en: an atlas in {folder} would take in {image}, which has another filter or is in another bundle
  zh: "{folder} 中的图集会包含 {image}，而它使用不同的过滤方式或属于另一个 Bundle"
caution-atlases:
  en: "check: new atlases take effect in a build, not in the editor's preview"
  zh: 请检查：新的图集只在构建后生效，编辑器预览中不生效
caution-instancing:
  en: "check: transparent instances are no longer sorted by distance"
  zh: 请检查：半透明的实例不再按距离排序
caution-labels:
  en: "check: a new cache mode can shift text a little"
  zh: 请检查：新的缓存模式可能让文字略有偏移
caution-sorting:
  en: "check: Sorting2D sorts across the whole canvas, so a pop-up added at run time needs a higher Sorting Layer"
  zh: 请检查：Sorting2D 在整个画布范围内排序，运行时添加的弹窗需要使用更高的 Sorting Layer
caution-buffer:
  en: "check: every 2D vertex buffer now takes more memory"
  zh: 请检查：每个 2D 顶点缓冲区会占用更多内存
cocos-only:
  en: "{path}: Unity files are left as they are; `fix` edits Cocos Creator projects"
  zh: "{path}：未修改 Unity 文件；`fix` 只编辑 Cocos Creator 项目"
changed-meanwhile:
  en: changed while the fixes were being worked out, so nothing was written; run again
  zh: 在计算修复方案期间被修改，因此没有写入任何文件；请重新运行
read-only:
  en: is read-only, so nothing was written
  zh: 是只读文件，因此没有写入任何文件
by-hand:
  en: this step has to be made in the editor
  zh: 这一步需要在编辑器中手动完成
