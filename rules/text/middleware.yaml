skeleton:
  en: >-
    {kind} skeletons are counted 0.2 s into their saved animation, in their saved skin; another pose costs a call for
    each change of atlas page or blend mode between its slots
  zh: "{kind} 骨骼按已保存的皮肤、已保存动画的第 0.2 秒计数；其他姿势下，插槽之间每切换一次图集页或混合模式就多一次调用"
particles:
  en: a ParticleSystem2D that plays on load is counted with particles alive
  zh: 加载时即播放的 ParticleSystem2D 按有存活粒子计数
idle-particles:
  en: a ParticleSystem2D that emits nothing on load is counted as idle; it costs one more call while it plays
  zh: 加载时不发射粒子的 ParticleSystem2D 按空闲计数；播放期间会多一次调用
motion-streak:
  en: a MotionStreak with a texture is counted with its trail showing
  zh: 带纹理的 MotionStreak 按拖尾可见计数
culled-map:
  en: "{node} has Enable Culling on, so only the tiles on screen at its saved position are counted"
  zh: "{node} 开启了 Enable Culling，因此只统计在已保存位置上位于屏幕内的图块"
whole-map:
  en: every tile of {node} is counted, but the engine draws only those on screen
  zh: "{node} 的所有图块都已计入，但引擎只绘制屏幕内的图块"
unreadable:
  en: "the {kind} asset {asset} is assumed to draw once: {cause}"
  zh: 假定 {kind} 资源 {asset} 绘制一次：{cause}
malformed:
  en: it is cut short, or a value in it is missing or has the wrong type
  zh: 文件不完整，或其中有值缺失或类型错误
spine-version:
  en: it was exported from Spine {version}, and the engine reads 3.8 and 4.2
  zh: 它由 Spine {version} 导出，而引擎只读取 3.8 和 4.2
broken-xml:
  en: broken XML at line {line}
  zh: XML 在第 {line} 行损坏
compression:
  en: the layer {layer} is damaged, or compressed with neither zlib nor gzip
  zh: 图层 {layer} 已损坏，或其压缩方式既不是 zlib 也不是 gzip
map-too-large:
  en: its layers have more than the limit of {limit} cells
  zh: 图层的单元格总数超过 {limit} 的上限
