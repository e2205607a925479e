severity: warning
engines: [unity]
summary:
  en: A RectMask2D in each item of a list
  zh: 列表的每一项都有 RectMask2D
why:
  en: >-
    Graphics share a draw only if they are clipped by the same rectangle. With a RectMask2D in each item, every item pays
    for its own draws.
  zh: 只有裁剪矩形相同的图形才能合批。每一项都有 RectMask2D 时，每一项都要单独绘制。
fix:
  en: >-
    Remove the RectMask2D from the items, and keep the one on the viewport. This is a warning only if it cuts nothing and
    no script reaches the items. Otherwise crop the images, and let long texts end with Truncate or Ellipsis.
  zh: >-
    删除各项中的 RectMask2D，只保留 Viewport 上的那个。只有它没有裁掉任何内容、也没有脚本涉及这些项时才是 warning；否则请预先裁好图片，并让长文本使用
    Truncate 或 Ellipsis。
messages:
  repeated:
    en: "{nodes} {nodes:has|each have} a RectMask2D, so the content shares no draw with that of the other items"
    zh: "{nodes} 各有一个 RectMask2D，其内容无法与其他项合批"
  remove:
    en: remove the RectMask2D
    zh: 删除 RectMask2D
  cuts:
    en: it cuts some of the content, so crop those images first, and set texts to Truncate or Ellipsis
    zh: 它裁掉了部分内容，请先裁好图片，并把文本设为 Truncate 或 Ellipsis
  scripted:
    en: it cuts nothing as saved, but check what the scripts put there
    zh: 按保存的状态它没有裁掉任何内容，但请确认脚本填入的内容
