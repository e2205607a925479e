severity: warning
engines: [unity]
summary:
  en: A Mask where a RectMask2D would do
  zh: 可以换成 RectMask2D 的 Mask
why:
  en: >-
    A Mask draws its shape before its content and again after it. A RectMask2D draws nothing, and also skips the content
    that lies outside it. Unity's own Scroll View comes with a Mask.
  zh: Mask 在内容之前和之后各绘制一次遮罩形状。RectMask2D 自身不绘制，还会跳过范围之外的内容。Unity 自带的 Scroll View 用的就是 Mask。
fix:
  en: >-
    Replace the Mask with a RectMask2D. This is a warning for an upright Image without a sprite, and for the sliced UIMask
    of Unity's own Scroll View. With another built-in box the round corners would go, which is info. Masks in the items of
    a list are best left alone, since those share their draws.
  zh: >-
    把 Mask 换成 RectMask2D。对于未旋转且没有 Sprite 的 Image，以及 Unity 自带 Scroll View 的 Sliced UIMask，这是 warning；使用其他内置方框
    Sprite 时圆角会消失，只作为 info 报告。列表各项中的 Mask 可以互相合批，最好保留。
messages:
  stencil:
    en: "{nodes} {nodes:uses|use} a Mask to cut a plain rectangle, and a Mask is drawn twice"
    zh: "{nodes} 用 Mask 裁剪普通矩形，而 Mask 自身要绘制两次"
  replace:
    en: replace the Mask with a RectMask2D
    zh: 把 Mask 换成 RectMask2D
  replace-hidden:
    en: replace the Mask with a RectMask2D; give its Image alpha 0 and tick Cull Transparent Mesh, so that it still takes clicks
    zh: 把 Mask 换成 RectMask2D；再把其 Image 的 alpha 设为 0 并勾选 Cull Transparent Mesh，使它仍能响应点击
  custom-shader:
    en: the custom shaders of its content must support UNITY_UI_CLIP_RECT
    zh: 其内容使用的自定义 Shader 必须支持 UNITY_UI_CLIP_RECT
  list-item:
    en: keep the Mask if this prefab is shown many times at once
    zh: 如果该 Prefab 会同时显示很多份，则应保留 Mask
  corners:
    en: its round corners then become square
    zh: 替换后圆角会变成直角
