severity: warning
engines: [unity]
summary:
  en: What keeps a Unity renderer out of dynamic batching
  zh: 使 Unity 渲染器无法动态合批的原因
why:
  en: >-
    Dynamic batching merges small meshes of one material on the CPU in every frame. A sub-mesh may have 300 vertices and
    900 vertex attributes at most. A mirrored scale, a shader with several passes or the tag DisableBatching, and the
    pass of each further per-pixel light also keep renderers apart. The rule looks only at what static batching, the
    SRP Batcher and instancing leave over.
  zh: >-
    动态合批每帧在 CPU 上合并同一材质的小网格。每个子网格最多 300 个顶点、900 个顶点属性。镜像缩放、多 Pass 或带 DisableBatching
    标签的着色器，以及每盏额外逐像素灯光的 Pass，也会使渲染器无法合并。此规则只检查静态合批、SRP Batcher 和实例化之外的部分。
fix:
  en: Remove the obstacle that the finding names. Merging costs CPU time, so profile on a target device.
  zh: 消除结果中指出的障碍。合并会消耗 CPU 时间，请在目标设备上做性能分析。
options:
  min-saving:
    schema: {type: integer, minimum: 1}
    default: 5
    help:
      en: How many calls switching it on must save, beyond what instancing could, to be advised.
      zh: 开启动态合批在实例化之外至少能再节省多少次绘制，才给出建议。
  max-vertices:
    schema: {type: integer, minimum: 1}
    default: 600
    help:
      en: The largest sub-mesh for which simplifying it is advised.
      zh: 只对顶点数不超过此值的子网格建议简化。
messages:
  dynamic-off:
    en: "{nodes} {nodes:is|are} small enough to batch, but Dynamic Batching is off"
    zh: "{nodes} 足够小，可以合批，但 Dynamic Batching 处于关闭状态"
  dynamic-off-fix:
    en: tick Dynamic Batching in Project Settings > Player, or in the render pipeline asset, and profile it on a device
    zh: 在 Project Settings > Player 或渲染管线资源中勾选 Dynamic Batching，并在设备上做性能分析
  vertex-limit:
    en: "{nodes} {nodes:uses|use} {mesh}, whose {vertices} vertices are over the 300 that dynamic batching takes"
    zh: "{nodes} 使用的 {mesh} 有 {vertices} 个顶点，超过动态合批的上限 300"
  vertex-limit-fix:
    en: use a mesh of 300 vertices or fewer
    zh: 改用不超过 300 个顶点的网格
  attribute-limit:
    en: "{nodes} {nodes:uses|use} {mesh}, of whose {vertices} vertices the shader reads over 900 attributes"
    zh: "{nodes} 使用的 {mesh} 有 {vertices} 个顶点，着色器读取的顶点属性总数超过 900"
  attribute-limit-fix:
    en: use a smaller mesh, or a shader that reads less of each vertex, such as one without a normal map
    zh: 改用更小的网格，或每个顶点读取属性更少的着色器（例如不带法线贴图）
  multi-pass:
    en: "{nodes} cannot batch, because the shader of {material} has several passes"
    zh: "{material} 的着色器有多个 Pass，因此 {nodes} 无法合批"
  multi-pass-fix:
    en: give {material} a shader with one pass
    zh: 为 {material} 换用只有一个 Pass 的着色器
  disable-batching:
    en: "{nodes} cannot batch, because the shader of {material} has the tag DisableBatching"
    zh: "{material} 的着色器带有 DisableBatching 标签，因此 {nodes} 无法合批"
  disable-batching-fix:
    en: remove the tag, or use instancing if the shader works with positions in object space
    zh: 删除该标签；如果着色器需要对象空间的坐标，请改用实例化
  extra-light:
    en: "{nodes} {nodes:is|are} drawn again for the per-pixel light {light}, and that pass does not batch"
    zh: "{nodes} 为逐像素灯光 {light} 再次绘制，而该 Pass 不能合批"
  extra-light-fix:
    en: set the Render Mode of {light} to Not Important, or bake it; both change how the light looks
    zh: 把 {light} 的 Render Mode 设为 Not Important，或将其烘焙；两者都会改变光照效果
  mirrored:
    en: "{nodes} {nodes:is|are} mirrored by a negative scale, and so {nodes:stays|stay} out of the batch of the others"
    zh: "{nodes} 因负缩放而镜像，无法与其他对象合批"
  mirrored-fix:
    en: make Scale positive, here or on the parent that has the minus, and rotate or use a mirrored mesh instead
    zh: 把此对象（或带负号的上级）的 Scale 改为正数，改用旋转或镜像后的网格
