severity: warning
engines: [cocos]
summary:
  en: Batches split by a full vertex buffer
  zh: 顶点缓冲区写满导致批次被拆分
why:
  en: >-
    A 2D vertex buffer holds BATCHER2D_MEM_INCREMENT kilobytes, at 36 bytes a vertex: 4,096 vertices by default. A
    sprite takes 4, a sliced sprite 16, and each tile or glyph 4. Renderers in different buffers never merge. Values
    above 2303 pass 65,535 vertices, and the engine asserts.
  zh: >-
    一个 2D 顶点缓冲区的大小是 BATCHER2D_MEM_INCREMENT KB，每个顶点 36 字节，默认可容纳 4096 个顶点。普通 Sprite 占 4 个，九宫格占 16
    个，每个平铺块或字符占 4 个。位于不同缓冲区的渲染器不会合批。取值超过 2303 时顶点数超过 65535，引擎会断言失败。
fix:
  en: Raise BATCHER2D_MEM_INCREMENT under Project Settings > Macro Configurations.
  zh: 在 项目设置 > Macro Configurations 中调大 BATCHER2D_MEM_INCREMENT。
messages:
  full:
    en: "{nodes} {nodes:changes|change} vertex buffer: the file takes {vertices} vertices and a buffer holds {capacity}"
    zh: "{nodes} 切换了顶点缓冲区：此文件需要 {vertices} 个顶点，而一个缓冲区只能容纳 {capacity} 个"
  too-large:
    en: "{nodes} {nodes:needs|need} more than the {capacity} vertices of a whole buffer, which is an error in the engine"
    zh: "{nodes} 需要的顶点超过整个缓冲区的 {capacity} 个，引擎会报错"
  raise:
    en: set BATCHER2D_MEM_INCREMENT to {kb} under Project Settings > Macro Configurations
    zh: 在 项目设置 > Macro Configurations 中把 BATCHER2D_MEM_INCREMENT 设为 {kb}
  too-high:
    en: BATCHER2D_MEM_INCREMENT is {kb}, and above {most} the engine asserts
    zh: BATCHER2D_MEM_INCREMENT 为 {kb}，超过 {most} 时引擎会断言失败
  lower:
    en: set it to {most} or less under Project Settings > Macro Configurations
    zh: 在 项目设置 > Macro Configurations 中把它设为 {most} 或更小
