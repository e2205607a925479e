first: {en: the first batch, zh: 第一个批次}
canvas: {en: a new canvas begins, zh: 开始绘制新的画布}
texture: {en: another texture, zh: 纹理不同}
texture-limit: {en: the batch has no room for another texture, zh: 该批次已无法容纳更多纹理}
atlas-page: {en: another page of the dynamic atlas, zh: 位于动态合图的另一页}
label: {en: a Label with its own texture, zh: Label 使用独立的纹理}
material: {en: another material, zh: 材质不同}
material-instance: {en: a private copy of the material, zh: 材质的私有副本}
layer: {en: another Layer, zh: Layer 不同}
vertex-buffer: {en: another vertex buffer, zh: 顶点缓冲区不同}
stencil-clear: {en: a Mask clears the stencil, zh: Mask 清除模板缓冲}
mask: {en: a Mask draws its shape, zh: Mask 绘制遮罩形状}
after-mask: {en: the content of a Mask begins, zh: 开始绘制 Mask 的内容}
mask-end: {en: a Mask has ended, zh: Mask 结束}
graphics: {en: a Graphics never batches, zh: Graphics 无法合批}
renderer: {en: this kind of renderer never batches, zh: 此类渲染器无法合批}
unknown: {en: "not known, and assumed to draw once", zh: 无法得知，假定绘制一次}
after-unbatched: {en: follows something that never batches, zh: 位于无法合批的内容之后}
sprite-renderer: {en: "a SpriteRenderer is a mesh and never batches; a Sprite would", zh: SpriteRenderer 按网格绘制，无法合批；Sprite 则可以}
mesh: {en: another mesh, zh: 网格不同}
not-instanced: {en: meshes merge only with instancing, zh: 网格只有启用实例化才能合并}
instance-limit: {en: the instanced batch is full, zh: 实例化批次已满}
pass: {en: another pass or camera, zh: pass 或相机不同}
light: {en: drawn again for an extra light, zh: 为额外的光源再次绘制}
shadow-map: {en: another shadow map, zh: 另一张阴影贴图}
planar-shadow: {en: drawn again as a planar shadow, zh: 作为平面阴影再次绘制}
skybox: {en: the skybox, zh: 天空盒}
