severity: warning
engines: [cocos]
summary:
  en: Loose images that one atlas would merge, and import settings that keep an image out of one
  zh: 可以合入一张图集的散图，以及使图片无法进入图集的导入设置
why:
  en: >-
    Each loose image is a texture of its own. On the web the dynamic atlas hides that, but mini-games and native builds
    have it off by default. It also refuses images that are over 512 pixels, not Packable, not linear-filtered,
    mipmapped or compressed.
  zh: >-
    每张散图都是一张独立的纹理。Web 上的动态合图会掩盖这个问题，但小游戏和原生平台默认不启用它。动态合图还会拒绝超过 512
    像素、未勾选 Packable、非线性过滤、带 mipmap 或经过压缩的图片。
fix:
  en: >-
    Create an Auto Atlas in the images' folder, or change the setting that the finding names. Images drawn with a
    custom material are left alone, because an atlas changes their texture coordinates.
  zh: 在图片所在的文件夹中创建 Auto Atlas（自动图集），或修改提示中指出的设置。使用自定义材质的图片不在此列，因为图集会改变其纹理坐标。
options:
  max-image-size:
    schema: {type: integer, minimum: 1}
    default: 1024
    help:
      en: Images with a longer side, in pixels, are not offered for an atlas.
      zh: 边长超过此像素数的图片不会被建议放入图集。
messages:
  loose:
    en: "{images} {images:is a loose image|are loose images}, each a texture of its own"
    zh: "{images} 是散图，各自是一张独立的纹理"
  create:
    en: create an Auto Atlas in {folders}
    zh: 在 {folders} 中创建 Auto Atlas（自动图集）
  collect:
    en: put them under one Auto Atlas; they are now in {folders}
    zh: 把它们放到同一个 Auto Atlas（自动图集）之下；目前位于 {folders}
  join:
    en: move the images into the folder of {atlas}
    zh: 把图片移到 {atlas} 所在的文件夹
  unpackable:
    en: "{images} {images:is|are} kept out of the atlas because Packable is off"
    zh: "{images} 未勾选 Packable，无法进入图集"
  unpackable-remedy:
    en: tick Packable on the spriteFrame of {images}
    zh: 在 {images} 的 spriteFrame 上勾选 Packable
  nearest:
    en: "{images} {images:is|are} kept out of the dynamic atlas because Filter Mode is nearest"
    zh: "{images} 的 Filter Mode 为 nearest，无法进入动态合图"
  nearest-remedy:
    en: set Filter Mode to Bilinear on the texture of {images}; pixel art needs an Auto Atlas with Nearest instead
    zh: 把 {images} 的 texture 的 Filter Mode 设为 Bilinear；像素风图片请改用 Nearest 的 Auto Atlas
  mipmaps:
    en: "{images} {images:is|are} kept out of the dynamic atlas by mipmaps"
    zh: "{images} 带有 mipmap，无法进入动态合图"
  mipmaps-remedy:
    en: set Mip Filter to none on the texture of {images}
    zh: 把 {images} 的 texture 的 Mip Filter 设为 none
  compressed:
    en: "{images} {images:is|are} kept out of the dynamic atlas by texture compression"
    zh: "{images} 使用了压缩纹理，无法进入动态合图"
  compressed-remedy:
    en: untick Use Compress Texture on {images}
    zh: 取消 {images} 的 Use Compress Texture
