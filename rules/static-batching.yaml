severity: warning
engines: [unity]
summary:
  en: What keeps a Unity renderer out of static batching
  zh: 使 Unity 渲染器无法静态合批的原因
why:
  en: >-
    Static batching joins the meshes that never move into one batch for each material. It needs the player setting, the
    Batching Static flag, and a shader without the tag DisableBatching. Every renderer gets a copy of its mesh, so each
    finding gives the memory as well. The flag is advised only where no Rigidbody, animation or script sits on the
    object or above it, and no script that moves objects or sets property blocks can find it.
  zh: >-
    静态合批把不会移动的网格按材质合成一个批次。它需要开启播放器设置、勾选 Batching Static 标志，且着色器不带 DisableBatching 标签。
    每个渲染器都会得到一份网格副本，因此每条结果同时给出内存开销。只有当对象及其上级都没有 Rigidbody、动画或脚本，且没有会移动对象或设置属性块的脚本能找到它时，才会建议勾选该标志。
fix:
  en: Tick Batching Static on what never moves. For many copies of a large mesh, instancing takes less memory.
  zh: 为不会移动的对象勾选 Batching Static。大网格有很多副本时，实例化占用的内存更少。
options:
  min-renderers:
    schema: {type: integer, minimum: 2}
    default: 5
    help:
      en: The fewest renderers of one material for which the flag is advised, when none of them is static or lightmapped.
      zh: 同一材质的渲染器都不是静态、也没有光照贴图时，至少有多少个才建议勾选该标志。
  memory-kb:
    schema: {type: integer, minimum: 0}
    default: 1024
    help:
      en: From this size, the memory that a file's static batches take is reported as `info`.
      zh: 文件的静态批次占用的内存达到此值时，以 `info` 级别报告。
messages:
  static-off:
    en: "{nodes} {nodes:is|are} marked Batching Static, but Static Batching is off for this platform"
    zh: "{nodes} 已勾选 Batching Static，但此平台的 Static Batching 处于关闭状态"
  static-off-fix:
    en: tick Static Batching in Project Settings > Player > Other Settings
    zh: 在 Project Settings > Player > Other Settings 中勾选 Static Batching
  static-flags:
    en: "{nodes} {nodes:is|are} not marked Batching Static, and so not in a static batch of {material}"
    zh: "{nodes} 未勾选 Batching Static，因此不在 {material} 的静态批次中"
  static-flags-fix:
    en: if {nodes:it never moves|they never move}, tick Batching Static in the Static menu of the Inspector
    zh: 如果不会移动，请在 Inspector 的 Static 菜单中勾选 Batching Static
  disable-batching:
    en: "{nodes} {nodes:is|are} marked Batching Static, but the shader of {material} has the tag DisableBatching"
    zh: "{nodes} 已勾选 Batching Static，但 {material} 的着色器带有 DisableBatching 标签"
  disable-batching-fix:
    en: remove the tag, unless the shader works with positions in object space
    zh: 删除该标签，除非着色器需要使用对象空间的坐标
  memory-cost:
    en: the combined meshes take about {kb:,} KB more memory
    zh: 合并后的网格约多占用 {kb:,} KB 内存
  memory:
    en: static batching copies the meshes of {renderers} {renderers:renderer|renderers}, which takes about {kb:,} KB of memory
    zh: 静态合批会复制 {renderers} 个渲染器的网格，约占用 {kb:,} KB 内存
  memory-fix:
    en: if memory is short, untick Batching Static on large meshes that repeat, and instance them
    zh: 如果内存紧张，请对重复出现的大网格取消 Batching Static，改用实例化
