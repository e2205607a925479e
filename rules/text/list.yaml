two:
  en: "{first} and {second}"
  zh: "{first} 和 {second}"
many:
  en: "{first} and {more} more"
  zh: "{first}（及另外 {more} 个）"
repeated:
  en: "{name} (x{count})"
  zh: "{name}（{count} 个）"
