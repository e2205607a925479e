severity: warning
engines: [cocos]
summary:
  en: Labels and RichText that each own a texture
  zh: 各自独占纹理的 Label 和 RichText
why:
  en: >-
    With Cache Mode NONE each Label is one texture and one call, however long its text. BITMAP helps only where the
    dynamic atlas runs, which by default is the web alone, and its space is never reclaimed. CHAR Labels share one
    sheet and batch with each other, but never with sprites, so a Label inside every button pays off only when the
    Labels are both cached and gathered.
  zh: >-
    Cache Mode 为 NONE 时，无论文字多长，每个 Label 都是一张纹理、一次绘制。BITMAP 只在启用动态合图时有效（默认仅 Web），且占用的空间不会回收。CHAR
    模式的 Label 共用一张字符图集，可以互相合批，但不与 Sprite 合批，所以每个按钮里的 Label 既要缓存又要集中绘制才有效果。
fix:
  en: >-
    Set Cache Mode to CHAR and draw the Labels together, or to BITMAP for fixed text beside sprites in the dynamic
    atlas. CHAR is never offered for scripts whose characters combine (Thai, Arabic), for italics, underlines, shadows
    or typed text, or beyond what its sheet holds. BITMAP is never offered for text that a script may set. Either can
    shift text a little, so look at the result.
  zh: >-
    把 Cache Mode 设为 CHAR 并集中绘制；与动态合图中的 Sprite 相邻的固定文字可设为 BITMAP。组合字符（泰文、阿拉伯文）、斜体、下划线、阴影、输入框文字以及字符图集放不下的文字不会被建议使用
    CHAR；脚本可能修改的文字不会被建议使用 BITMAP。两种模式都可能让文字略有偏移，请检查效果。
messages:
  own:
    en: "{nodes} {nodes:draws its|each draw their} own texture"
    zh: "{nodes} 各自使用独立的纹理"
  rich-text:
    en: "{nodes} draws {runs} runs of text, each with its own texture"
    zh: "{nodes} 绘制 {runs} 段文字，每段都使用独立的纹理"
  splits:
    en: "{nodes} {nodes:draws its own texture and splits|draw their own textures and split} the batch of {first} and {second}"
    zh: "{nodes} 使用独立的纹理，打断了 {first} 与 {second} 的批次"
  char:
    en: set Cache Mode to CHAR
    zh: 把 Cache Mode 设为 CHAR
  bitmap:
    en: set Cache Mode to BITMAP, if the text never changes
    zh: 如果文字不会变化，把 Cache Mode 设为 BITMAP
  idle:
    en: the present cache mode saves nothing without a dynamic atlas
    zh: 没有动态合图时，当前的缓存模式不起作用
