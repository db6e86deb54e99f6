title:
  ko: 나의 책
  en: My book
