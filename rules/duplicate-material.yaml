severity: warning
engines: [cocos, unity]
summary:
  en: Equal materials held as different assets
  zh: 内容相同的材质保存为不同的资源
why:
  en: Materials are compared by identity, not by content. Two assets with the same effect and values never merge.
  zh: 材质按对象而不是按内容比较。效果和参数都相同的两个资源也不会合批。
fix:
  en: Point every renderer at one of them. Keep both only if a script changes one at run time.
  zh: 让所有渲染器都使用其中一个。只有脚本在运行时单独修改其中之一时才需要保留两份。
messages:
  equal:
    en: "{nodes} {nodes:uses|use} {copies}, equal to {kept} but {copies:a separate asset|separate assets}"
    zh: "{nodes} 使用的 {copies} 与 {kept} 内容相同，却是另外的资源"
  use-one:
    en: assign {kept} instead
    zh: 改用 {kept}
