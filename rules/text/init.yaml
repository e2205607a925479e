exists:
  en: already exists, and is left as it is
  zh: 已存在，未作修改
written:
  en: wrote {path}; run `dclint` to lint, and `dclint baseline` to accept today's findings
  zh: 已写入 {path}；运行 `dclint` 开始检查，运行 `dclint baseline` 接受现有问题
"on": {en: "on", zh: 开启}
"off": {en: "off", zh: 关闭}
cocos:
  en: |
    # From the project: Creator {version}; BATCHER2D_MEM_INCREMENT {kb}; Sorting2D module {sorting}.
    # The dynamic atlas is {dynamic} for this platform, as the project's settings and scripts have it.
    # dynamic-atlas: {forced}
  zh: |
    # 来自项目：Creator {version}；BATCHER2D_MEM_INCREMENT {kb}；Sorting2D 模块{sorting}。
    # 根据项目设置和脚本，此平台的动态合图处于{dynamic}状态。
    # dynamic-atlas: {forced}
unity:
  en: |
    # Batching follows the project's player settings, unless it is forced here.
    # unity: {{static-batching: true, dynamic-batching: false}}
  zh: |
    # 合批方式取自项目的 Player Settings，也可以在这里强制指定。
    # unity: {{static-batching: true, dynamic-batching: false}}
config:
  en: |
    # Settings for dclint. Every key is optional; `dclint rules` lists the rules.
    version: 1
    platform: {platform}  # minigame, native or web
    tier: {tier}  # low, mid or high
    {engine}
    # exclude: [{assets}/legacy]
    # rules:
    #   draw-call-budget: {{max: 40}}
    # exceptions:
    #   - {{rule: interleaved-texture, file: {assets}/Shop.prefab, node: Shop/Avatar, reason: it must cover the frame}}
  zh: |
    # dclint 的设置。所有键都是可选的；`dclint rules` 会列出全部规则。
    version: 1
    platform: {platform}  # minigame、native 或 web
    tier: {tier}  # low、mid 或 high
    {engine}
    # exclude: [{assets}/legacy]
    # rules:
    #   draw-call-budget: {{max: 40}}
    # exceptions:
    #   - {{rule: interleaved-texture, file: {assets}/Shop.prefab, node: Shop/Avatar, reason: 必须盖在边框上}}
found:
  en: "found {screens} {screens:screen|screens} in the scripts; the costliest is {name}, with {total} draw {total:call|calls}"
  zh: 从脚本中找到 {screens} 个界面；开销最大的是 {name}，{total} 次绘制
kept:
  en: "{path} already exists, and is left as it is; copy the screens that you want into it"
  zh: "{path} 已存在，未作修改；请把需要的界面复制进去"
kept-alone:
  en: "{path} already exists, and is left as it is; the scripts show no further screens"
  zh: "{path} 已存在，未作修改；脚本中没有找到其他界面"
screens:
  en: |
    # What the player sees: a file, with the panels and list items that scripts add to it.
    # Each count is a guess, from the script's loop or the size of the view. Correct it, delete the screens that do not
    # matter, and give the others a limit, such as `budget: 40`.
  zh: |
    # 玩家看到的界面：一个文件，加上脚本添加的面板和列表项。
    # count 是根据脚本中的循环或可见区域的大小估计的。请改成实际数量，删除不重要的界面，
    # 并为其余界面设置预算，例如 `budget: 40`。
no-screens:
  en: |
    # A screen is what the player sees: a file, with the panels and list items that scripts add to it.
    # screens:
    #   Bag:
    #     base: {assets}/Bag.prefab
    #     add: [{{prefab: {assets}/Item.prefab, under: Bag/List/view/content, count: 30}}]
    #     budget: 40
  zh: |
    # 界面就是玩家看到的内容：一个文件，加上脚本添加的面板和列表项。
    # screens:
    #   Bag:
    #     base: {assets}/Bag.prefab
    #     add: [{{prefab: {assets}/Item.prefab, under: Bag/List/view/content, count: 30}}]
    #     budget: 40
draw-calls:
  en: "{total} draw {total:call|calls}"
  zh: "{total} 次绘制"
instantiates:
  en: "{script}:{line} instantiates it"
  zh: "{script}:{line} 创建它的实例"
links:
  en: a script on {node} holds it in the property {field}, and refers to this list
  zh: "{node} 上的脚本在属性 {field} 中引用它，也引用了这个列表"
