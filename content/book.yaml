title:
  ko: 미로책
  en: Mazebook
tagline:
  ko: 고쳐 보고 실행하며 배우는 격자 최단 거리.
  en: Shortest paths in grids, in code that you can change.
about:
  ko: "코딩 테스트를 준비하는 분을 위한 책입니다. BFS와 DFS의 차이부터 거리 배열, 열쇠 비트마스크까지 다룹니다. 예제는 모두 짧은 Go 프로그램이어서, 직접 고치고 실행하며 왜 그 답이 맞는지 확인할 수 있습니다."
  en: "A book for coding tests: BFS against DFS, distance arrays and key bitmasks. Every example is a small Go program. Read it, break it, run it, and see why the answer is right."
picture: maze
