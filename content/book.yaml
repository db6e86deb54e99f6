title:
  ko: 미로책
  en: Mazebook
tagline:
  ko: 고쳐 보고 실행하며 배우는 최단 경로.
  en: Shortest paths, in code that you can change.
about:
  ko: "코딩 테스트를 준비하는 분을 위한 책입니다. 미로 위의 BFS와 DFS에서 시작해 비트마스크, 그래프, 백트래킹, 다익스트라, A* 탐색까지 다룹니다. 예제는 직접 고치고 실행하는 짧은 Go 프로그램이고, 전체 풀이는 Python, Java, C++로도 볼 수 있습니다."
  en: "A book for coding tests, from BFS and DFS in a maze to bitmasks, graphs, backtracking, Dijkstra and A*. Every example is a small Go program to change and run. Complete solutions come in Python, Java and C++ too."
picture: maze
