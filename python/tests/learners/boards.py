import copy

from learners import gives

FOUR = [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
SOLVED = [[1, 3, 4, 2], [4, 2, 1, 3], [2, 1, 3, 4], [3, 4, 2, 1]]


def _puzzle():
    return [[0, 0, 0, 2], [4, 0, 0, 0], [0, 0, 3, 0], [0, 4, 0, 1]]


@gives(FOUR)
def queens_with_sets(n=4):
    class Solution:
        def solveNQueens(self, n):
            cols, rising, falling = set(), set(), set()
            res = []
            board = [["."] * n for _ in range(n)]

            def backtrack(r):
                if r == n:
                    res.append(["".join(row) for row in board])
                    return
                for c in range(n):
                    if c in cols or (r + c) in rising or (r - c) in falling:
                        continue
                    cols.add(c)
                    rising.add(r + c)
                    falling.add(r - c)
                    board[r][c] = "Q"
                    backtrack(r + 1)
                    cols.remove(c)  # undo: cols
                    rising.remove(r + c)  # undo: rising
                    falling.remove(r - c)  # undo: falling
                    board[r][c] = "."  # undo: board

            backtrack(0)
            return res

    return Solution().solveNQueens(n)


def _is_safe(board, row, col):
    for i in range(row):
        for j in range(len(board)):
            if board[i][j] and (j == col or abs(j - col) == row - i):
                return False
    return True


def _fill(board, row, found):
    if row == len(board):
        found.append(copy.deepcopy(board))  # copy: copy.deepcopy(board) -> board[:]
        return
    for col in range(len(board)):
        if _is_safe(board, row, col):
            board[row][col] = 1
            _fill(board, row + 1, found)
            board[row][col] = 0  # undo: board


@gives([[[int(it == "Q") for it in row] for row in board] for board in FOUR])
def queens_on_a_grid(n=4):
    found = []
    _fill([[0] * n for _ in range(n)], 0, found)
    return found


@gives([[1, 3, 0, 2], [2, 0, 3, 1]])
def queens_that_overwrite(n=4):
    queens = [-1] * n
    found = []

    def is_safe(row, col):
        return all(queens[r] != col and abs(queens[r] - col) != row - r for r in range(row))

    def place(row):
        if row == n:
            found.append(queens[:])  # copy: queens[:] -> queens
            return
        for col in range(n):
            if is_safe(row, col):
                queens[row] = col
                place(row + 1)

    place(0)
    return found


@gives(2)
def queens_with_helpers(n=4):
    cols, hills, dales = [0] * n, [0] * (2 * n), [0] * (2 * n)

    def is_free(row, col):
        return not (cols[col] or hills[row - col] or dales[row + col])

    def put(row, col):
        cols[col] = hills[row - col] = dales[row + col] = 1

    def lift(row, col):
        cols[col] = 0  # undo: cols
        hills[row - col] = 0  # undo: hills
        dales[row + col] = 0

    def backtrack(row=0, count=0):
        for col in range(n):
            if is_free(row, col):
                put(row, col)
                if row + 1 == n:
                    count += 1
                else:
                    count = backtrack(row + 1, count)
                lift(row, col)
        return count

    return backtrack()


@gives([(1, 3, 0, 2), (2, 0, 3, 1)])
def queens_in_an_object(n=4):
    class Board:
        def __init__(self):
            self.queens = []

        def allows(self, col):
            row = len(self.queens)
            return all(c != col and abs(c - col) != row - r for r, c in enumerate(self.queens))

        def place(self, col):
            self.queens.append(col)

        def take_back(self):
            self.queens.pop()

    def solve(board):
        if len(board.queens) == n:
            yield tuple(board.queens)
        for col in range(n):
            if board.allows(col):
                board.place(col)
                yield from solve(board)
                board.take_back()  # undo: board.queens

    return list(solve(Board()))


@gives(FOUR[0])
def first_queens(n=4):
    board = [["."] * n for _ in range(n)]

    def solve(r, attacked):
        if r == n:
            return True
        for c in range(n):
            lines = {("c", c), ("r", r + c), ("f", r - c)}
            if not lines & attacked:
                board[r][c] = "Q"
                if solve(r + 1, attacked | lines):
                    return True
                board[r][c] = "."  # undo: board
        return False

    solve(0, set())
    return ["".join(row) for row in board]


def _fits(grid, r, c, digit):
    for i in range(4):
        if grid[r][i] == digit or grid[i][c] == digit:
            return False
    return all(grid[r // 2 * 2 + i][c // 2 * 2 + j] != digit for i in range(2) for j in range(2))


@gives(SOLVED)
def sudoku_that_scans():
    def solve(grid):
        for r in range(4):
            for c in range(4):
                if grid[r][c] == 0:
                    for digit in (3, 4, 1, 2):
                        if _fits(grid, r, c, digit):
                            grid[r][c] = digit
                            if solve(grid):
                                return True
                            grid[r][c] = 0  # undo: grid
                    return False
        return True

    grid = _puzzle()
    solve(grid)
    return grid


@gives([SOLVED])
def sudoku_from_a_list_of_blanks():
    grid = _puzzle()
    blanks = [(r, c) for r in range(4) for c in range(4) if not grid[r][c]]
    found = []

    def solve(k):
        if k == len(blanks):
            found.append([row[:] for row in grid])  # copy: [row[:] for row in grid] -> grid
            return
        r, c = blanks[k]
        for digit in range(1, 5):
            if _fits(grid, r, c, digit):
                grid[r][c] = digit
                solve(k + 1)
        grid[r][c] = 0  # undo: grid

    solve(0)
    return found


@gives(SOLVED)
def sudoku_with_sets():
    grid = _puzzle()
    rows = [set(row) for row in grid]
    cols = [set(col) for col in zip(*grid, strict=True)]
    boxes = [{grid[b // 2 * 2 + i // 2][b % 2 * 2 + i % 2] for i in range(4)} for b in range(4)]
    blanks = [(r, c) for r in range(4) for c in range(4) if not grid[r][c]]

    def solve(k):
        if k == len(blanks):
            return True
        r, c = blanks[k]
        b = r // 2 * 2 + c // 2
        for digit in {4, 3, 2, 1} - rows[r] - cols[c] - boxes[b] if k else (3, 1):
            grid[r][c] = digit
            rows[r].add(digit)
            cols[c].add(digit)
            boxes[b].add(digit)
            if solve(k + 1):
                return True
            rows[r].remove(digit)  # undo: rows
            cols[c].remove(digit)
            boxes[b].remove(digit)
        return False

    solve(0)
    return grid


@gives(True)
def word_search_in_place(word="AAB"):
    board = [list("CAA"), list("AAA"), list("BCD")]

    def dfs(r, c, i):
        if i == len(word):
            return True
        if not (0 <= r < 3 and 0 <= c < 3) or board[r][c] != word[i]:
            return False
        letter, board[r][c] = board[r][c], "#"
        found = any(dfs(r + dr, c + dc, i + 1) for dr, dc in STEPS)
        board[r][c] = letter  # undo: board
        return found

    return any(dfs(r, c, 0) for r in range(3) for c in range(3))


@gives(True)
def word_search_with_a_set(board=("CAA", "AAA", "BCD"), word="AAB"):
    seen = set()

    def dfs(r, c, rest):
        if not rest:
            return True
        if min(r, c) < 0 or max(r, c) > 2 or (r, c) in seen or board[r][c] != rest[0]:
            return False
        seen.add((r, c))
        if dfs(r + 1, c, rest[1:]) or dfs(r - 1, c, rest[1:]) or dfs(r, c + 1, rest[1:]):
            return True
        if dfs(r, c - 1, rest[1:]):
            return True
        seen.remove((r, c))  # undo: seen
        return False

    return any(dfs(r, c, word) for r in range(3) for c in range(3))


@gives(["ab", "abd", "acd"])
def words_in_a_trie():
    board = [list("ab"), list("cd")]
    trie = {"a": {"b": {"$": "ab", "d": {"$": "abd"}}, "c": {"d": {"$": "acd"}}}}
    found = []

    def dfs(r, c, parent):
        letter = board[r][c]
        node = parent[letter]
        if "$" in node:
            found.append(node.pop("$"))
        board[r][c] = "#"
        for dr, dc in STEPS:
            nr, nc = r + dr, c + dc
            if 0 <= nr < 2 and 0 <= nc < 2 and board[nr][nc] in node:
                dfs(nr, nc, node)
        board[r][c] = letter  # undo: board

    for r, c in ((0, 0), (0, 1)):
        if board[r][c] in trie:
            dfs(r, c, trie)
    return found


@gives(["RD", "DR"])
def all_ways_through_a_maze(n=2):
    visited = [[False] * n for _ in range(n)]
    ways = []

    def walk(r, c, moves):
        if (r, c) == (n - 1, n - 1):
            ways.append(moves)
            return
        for name, (dr, dc) in zip("RDLU", STEPS, strict=True):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < n and not visited[nr][nc]:
                visited[nr][nc] = True
                walk(nr, nc, moves + name)
                visited[nr][nc] = False  # undo: visited

    visited[0][0] = True
    walk(0, 0, "")
    return ways


@gives(12)
def count_of_ways(n=3):
    seen = set()

    def count(r, c):
        if not (0 <= r < n and 0 <= c < n) or (r, c) in seen:
            return 0
        if r == n - 1 and c == n - 1:
            return 1
        seen.add((r, c))
        total = sum(count(r + dr, c + dc) for dr, dc in STEPS)
        seen.remove((r, c))  # undo: seen
        return total

    return count(0, 0)


@gives([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)])
def one_way_through_a_maze(maze=("...", ".##", "...")):
    visited, path = set(), []

    def walk(r, c):
        if not (0 <= r < 3 and 0 <= c < 3) or maze[r][c] == "#" or (r, c) in visited:
            return False
        visited.add((r, c))
        path.append((r, c))
        if (r, c) == (2, 2):
            return True
        for dr, dc in STEPS:
            if walk(r + dr, c + dc):
                return True
        path.pop()  # undo: path
        return False

    walk(0, 0)
    return path


@gives(24)
def most_gold():
    grid = [[0, 6, 0], [5, 8, 7], [0, 9, 0]]

    def dig(r, c):
        if not (0 <= r < 3 and 0 <= c < 3) or grid[r][c] == 0:
            return 0
        gold = grid[r][c]
        grid[r][c] = 0
        best = max(dig(r + dr, c + dc) for dr, dc in STEPS)
        grid[r][c] = gold  # undo: grid
        return gold + best

    return max(dig(r, c) for r in range(3) for c in range(3))


@gives(True)
def knights_tour(height=3, width=4):
    board = [[-1] * width for _ in range(height)]
    jumps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]

    def is_open(x, y):
        return 0 <= x < height and 0 <= y < width and board[x][y] == -1

    def tour(x, y, move):
        if move == height * width:
            return True
        for dx, dy in reversed(jumps):
            nx, ny = x + dx, y + dy
            if is_open(nx, ny):
                board[nx][ny] = move
                if tour(nx, ny, move + 1):
                    return True
                board[nx][ny] = -1  # undo: board
        return False

    board[0][0] = 0
    return tour(0, 0, 1)


@gives(3)
def dominoes():
    taken = [[False] * 3 for _ in range(2)]

    def tilings():
        free = [(r, c) for r in range(2) for c in range(3) if not taken[r][c]]
        if not free:
            return 1
        r, c = free[0]
        count = 0
        if c < 2 and not taken[r][c + 1]:
            taken[r][c] = taken[r][c + 1] = True
            count += tilings()
            taken[r][c] = taken[r][c + 1] = False  # undo: taken
        if r < 1:
            taken[r][c] = taken[r + 1][c] = True
            count += tilings()
            taken[r][c] = taken[r + 1][c] = False  # undo: taken
        return count

    return tilings()


@gives(2)
def queens_that_assign_and_then_check(n=4):
    def is_valid(x, k):
        return all(x[i] != x[k] and abs(x[i] - x[k]) != k - i for i in range(k))

    def count(x, k):
        total = int(k == n)
        for column in range(n if k < n else 0):
            x[k] = column
            if is_valid(x, k):
                total += count(x, k + 1)
        return total

    return count([0] * n, 0)


@gives(4)
def ways_that_mark_the_square_left(rows=2, columns=3):
    ways = []

    def walk(r, c, moves, left):
        if (r, c) == (rows - 1, columns - 1):
            ways.append(moves)
            return
        for name, (dr, dc) in zip("RDLU", STEPS, strict=True):
            x, y = r + dr, c + dc
            if 0 <= x < rows and 0 <= y < columns and not left[x][y]:
                left[r][c] = True
                walk(x, y, moves + name, left)
                left[r][c] = False  # undo: left

    walk(0, 0, "", [[False] * columns for _ in range(rows)])
    return len(ways)
