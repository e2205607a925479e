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
