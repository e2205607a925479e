severity: warning
engines: [unity]
summary:
  en: A UI graphic with alpha 0 that is still drawn
  zh: alpha 为 0 却仍被绘制的 UI 图形
why:
  en: >-
    A click area or a faded-out Image shows nothing, but is drawn like any other graphic, and splits the batches around
    it. Unity skips it only if Cull Transparent Mesh is ticked on its Canvas Renderer.
  zh: >-
    点击区域或已淡出的 Image 虽然看不见，却和其他图形一样被绘制，并打断前后的批次。只有在 Canvas Renderer 上勾选 Cull Transparent
    Mesh，Unity 才会跳过它。
fix:
  en: >-
    Tick Cull Transparent Mesh. The graphic still takes clicks, and shows again when its alpha rises. TextMeshPro ignores
    that setting, and Unity lacks it before 2018.2; there the component has to be disabled, which is info.
  zh: >-
    勾选 Cull Transparent Mesh。图形仍能响应点击，alpha 升高后也会重新显示。TextMeshPro 不受该选项影响，Unity 2018.2
    之前也没有该选项；此时只能禁用组件，只作为 info 报告。
messages:
  drawn:
    en: "{nodes} {nodes:has|have} alpha 0 and {nodes:is|are} still drawn"
    zh: "{nodes} 的 alpha 为 0，却仍被绘制"
  cull:
    en: tick Cull Transparent Mesh on the Canvas Renderer; clicks still work
    zh: 在 Canvas Renderer 上勾选 Cull Transparent Mesh；点击不受影响
  disable:
    en: disable the graphic while it is invisible
    zh: 在不可见期间禁用该图形组件
  no-clicks:
    en: it then takes no clicks, and a script that fades it in must enable it
    zh: 禁用后它不再响应点击，淡入它的脚本也必须先启用它
