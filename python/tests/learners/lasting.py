"""Right code that changes shared state for good, or stores it without a copy."""

import contextlib
import functools
import io
from collections import defaultdict

from learners import gives
from learners.graphs import DIAMOND, _tree

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
TREE = {0: [1, 2], 1: [0, 3, 4], 2: [0], 3: [1], 4: [1]}


@gives(55)
def fibonacci_with_a_table():
    def fib(n, table):
        if n not in table:
            table[n] = n if n < 2 else fib(n - 1, table) + fib(n - 2, table)
        return table[n]

    return fib(10, {})


@gives(89)
def stairs_with_a_cache():
    @functools.cache
    def ways(n):
        return 1 if n < 2 else ways(n - 1) + ways(n - 2)

    return ways(10)


@gives(False)
def subset_sum_that_remembers_states(nums=(2, 2, 2, 2)):
    seen = set()

    def reach(i, left):
        if left == 0:
            return True
        if i == len(nums) or (i, left) in seen:
            return False
        seen.add((i, left))
        return reach(i + 1, left - nums[i]) or reach(i + 1, left)

    return reach(0, 5)


@gives(False)
def partition_that_remembers_masks(nums=(2, 2, 2, 3)):
    seen = set()

    def fill(mask, total):
        if total == 8:
            return True
        if mask in seen:
            return False
        seen.add(mask)
        return any(fill(mask | 1 << i, total + x) for i, x in enumerate(nums) if not mask >> i & 1)

    return fill(0, 0)


@gives([3, 1])
def islands():
    grid = [[1, 1, 0], [1, 0, 0], [0, 0, 1]]

    def sink(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])) or grid[r][c] != 1:
            return 0
        grid[r][c] = 0
        return 1 + sink(r + 1, c) + sink(r - 1, c) + sink(r, c + 1) + sink(r, c - 1)

    return [size for r in range(3) for c in range(3) if (size := sink(r, c))]


@gives([[2, 2], [2, 0]])
def flood_fill():
    def fill(image, r, c, old, new):
        image[r][c] = new
        for dr, dc in STEPS:
            if 0 <= r + dr < 2 and 0 <= c + dc < 2 and image[r + dr][c + dc] == old:
                fill(image, r + dr, c + dc, old, new)
        return image

    return fill([[1, 1], [1, 0]], 0, 0, 1, 2)


@gives(4)
def water_that_flows_uphill(heights=((1, 2), (2, 3))):
    def flow(r, c, reached, previous):
        if (r, c) in reached or min(r, c) < 0 or max(r, c) > 1 or heights[r][c] < previous:
            return
        reached.add((r, c))
        for dr, dc in STEPS:
            flow(r + dr, c + dc, reached, heights[r][c])

    reached = set()
    flow(0, 0, reached, 0)
    return len(reached)


@gives([0, 1, 2, 3])
def depth_first_order():
    def dfs(node, order):
        order.append(node)
        print(order)
        for other in DIAMOND[node]:
            if other not in order:
                dfs(other, order)
        return order

    with contextlib.redirect_stdout(io.StringIO()):
        return dfs(0, [])


@gives({1: 0, 2: 1, 3: 2})
def spanning_tree():
    seen, parent = {0}, {}

    def grow(node):
        for other in DIAMOND[node]:
            if other not in seen:
                seen.add(other)
                parent[other] = node
                grow(other)

    grow(0)
    return parent


@gives([[0, 1, 2, 3]])
def components():
    seen, found = set(), []

    def gather(node, component):
        seen.add(node)
        component.append(node)
        for other in set(DIAMOND[node]) - seen:
            if other not in seen:
                gather(other, component)

    for node in DIAMOND:
        if node not in seen:
            found.append([])
            gather(node, found[-1])
    return found


@gives(3)
def edges_back_to_the_tree():
    seen = set()

    def dfs(node, parent):
        seen.add(node)
        back = 0
        for other in DIAMOND[node]:
            if other == parent:
                continue
            back += 1 if other in seen else dfs(other, node)
        return back

    return dfs(0, None) - 1


@gives([3, 2, 1, 0])
def topological_order(after=((1, 2), (2, 3), (3,), ())):
    done, on_path, order = set(), set(), []

    def visit(course):
        if course in on_path:
            return False
        if course in done:
            return True
        done.add(course)
        on_path.add(course)
        for other in after[course]:
            if not visit(other):
                return False
        on_path.remove(course)
        order.append(course)
        return True

    return visit(0) and order


@gives(True)
def two_colours(square=((1, 3), (0, 2), (1, 3), (0, 2))):
    side = {}

    def paint(node, colour):
        if node in side:
            return side[node] == colour
        side[node] = colour
        return all(paint(other, 1 - colour) for other in square[node])

    return paint(0, 0)


@gives([3, 4])
def nodes_at_a_distance(k=2):
    seen, found = set(), []

    def dfs(node, distance):
        seen.add(node)
        if distance == k:
            found.append(node)
        for other in TREE[node]:
            if other not in seen:
                dfs(other, distance + 1)

    dfs(0, 0)
    return found


@gives([0, 1, 1, 2])
def shortest_distances():
    distance = [99] * 4

    def relax(node, far):
        if far >= distance[node]:
            return
        distance[node] = far
        for other in DIAMOND[node]:
            relax(other, far + 1)

    relax(0, 0)
    return distance


@gives(2)
def matching(likes=((0, 1), (0,))):
    partner = [-1, -1]

    def augment(u, seen):
        for v in likes[u]:
            if not seen[v]:
                seen[v] = True
                if partner[v] < 0 or augment(partner[v], seen):
                    partner[v] = u
                    return True
        return False

    return sum(augment(u, [False] * 2) for u in range(2))


@gives(["A", "C", "A", "B"])
def euler_path():
    flights = defaultdict(list, {"A": ["C", "B"], "C": ["A"]})
    route = []

    def visit(airport):
        while flights[airport]:
            destination = flights[airport].pop()
            visit(destination)
        route.append(airport)

    visit("A")
    return route[::-1]


@gives([[1], [2, 3], [4, 5, 4, 3]])
def levels_of_a_tree():
    levels = []

    def walk(node, depth):
        if not node:
            return
        if depth == len(levels):
            levels.append([])
        levels[depth].append(node.val)
        walk(node.left, depth + 1)
        walk(node.right, depth + 1)

    walk(_tree(), 0)
    return levels


@gives([1, 2, 4, 5, 3, 4, 3])
def preorder():
    def walk(node, path):
        if node:
            path.append(node.val)
            walk(node.left, path)
            walk(node.right, path)
        return path

    return walk(_tree(), [])


@gives(5)
def third_in_order():
    class Solution:
        def kth(self, root, k):
            self.k, self.total = k, 0
            self.walk(root)
            return self.answer

        def walk(self, node):
            if not node or self.k == 0:
                return
            self.walk(node.left)
            self.k -= 1
            self.total += node.val
            if self.k == 0:
                self.answer = node.val
                return
            self.walk(node.right)

    return Solution().kth(_tree(), 3)


@gives((1, (2, None, None), None))
def tree_from_tokens():
    def build(tokens):
        token = tokens.pop(0)
        if token == "#":
            return None
        left = build(tokens)
        return int(token), left, build(tokens)

    return build(list("12###"))


@gives([1, 2, 3, 4, 5, 6])
def quicksort():
    def sort(a, low, high):
        if low >= high:
            return a
        i = low
        for j in range(low, high):
            if a[j] < a[high]:
                t = a[i]
                a[i] = a[j]
                a[j] = t
                i += 1
        a[i], a[high] = a[high], a[i]
        sort(a, low, i - 1)
        sort(a, i + 1, high)
        return a

    return sort([5, 2, 6, 1, 4, 3], 0, 5)


@gives(7)
def hanoi():
    pegs = {"a": [3, 2, 1], "b": [], "c": []}
    states = []

    def move(n, source, target, spare):
        if n == 0:
            return
        move(n - 1, source, spare, target)
        disc = pegs[source].pop()
        pegs[target].append(disc)
        states.append(str(pegs))
        move(n - 1, spare, target, source)

    move(3, "a", "c", "b")
    return len(states)


@gives(24)
def heaps_orders():
    found = set()

    def generate(k, a):
        if k == 1:
            found.add(tuple(a))
            return
        generate(k - 1, a)
        for i in range(k - 1):
            j = 0 if k % 2 else i
            a[j], a[k - 1] = a[k - 1], a[j]
            generate(k - 1, a)

    generate(4, [1, 2, 3, 4])
    return len(found)


@gives([[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]])
def swaps_on_copies():
    res = []

    def go(nums, i):
        if i == len(nums):
            res.append(nums)
        for k in range(i, len(nums)):
            nums[i], nums[k] = nums[k], nums[i]
            go(nums[:], i + 1)

    go([1, 2, 3], 0)
    return res


@gives([[2, 1], [1, 2]])
def orders_built_on_the_way_up():
    def orders(nums):
        if not nums:
            return [[]]
        out = []
        for x in nums:
            for order in orders([y for y in nums if y != x]):
                order.append(x)
                out.append(order)
        return out

    return orders([1, 2])


@gives(["00", "01", "10", "11"])
def binary_strings(n=2):
    buffer, out = [""] * n, []

    def fill(i):
        if i == n:
            out.append("".join(buffer))
            return
        buffer[i] = "0"
        fill(i + 1)
        buffer[i] = "1"
        fill(i + 1)

    fill(0)
    return out


@gives(["ac", "ad", "bc", "bd"])
def letters_in_a_buffer(keys=("ab", "cd")):
    word, out = [""] * 2, []

    def fill(i):
        if i == len(keys):
            out.append("".join(word))
            return
        for letter in keys[i]:
            word[i] = letter
            fill(i + 1)

    fill(0)
    return out


@gives(8)
def tiles_with_a_set_of_words(tiles="AAB"):
    words = set()

    def go(word, rest):
        for i in range(len(rest)):
            longer = word + rest[i]
            if longer not in words:
                words.add(longer)
                go(longer, rest[:i] + rest[i + 1 :])

    go("", tiles)
    return len(words)


@gives([[1], [1, 2], [1, 2, 3]])
def first_few_with_statistics(nums=(1, 2, 3)):
    res, tried, stats = [], [], {"nodes": 0}

    def go(start, path):
        level = set()
        for i in range(start, len(nums)):
            if len(res) == 3 or stats["nodes"] >= 100 or nums[i] in level:
                continue
            level.add(nums[i])
            stats["nodes"] += 1
            tried.append(nums[i])
            path.append(nums[i])
            res.append(path[:])
            go(i + 1, path)
            path.pop()

    go(0, [])
    return res


@gives([["a", "b"], ["ab"]])
def pieces_that_grow(s="ab"):
    res = []

    def go(start, pieces):
        if start == len(s):
            res.append(pieces)
        piece = ""
        for end in range(start, len(s)):
            piece += s[end]
            go(end + 1, pieces + [piece])

    go(0, [])
    return res


@gives([[0, 2], [1, 1], [2, 0]])
def copies_of_each_coin(amount=2):
    res, counts = [], []

    def go(i, left):
        if i == 2:
            if left == 0:
                res.append(counts[:])
            return
        counts.append(0)
        while left >= 0:
            go(i + 1, left)
            left -= 1
            counts[-1] += 1
        counts.pop()

    go(0, amount)
    return res


@gives([(), (1,), (1, 2), (2,)])
def generator_whose_reader_copies(nums=(1, 2)):
    def go(start, path):
        yield path
        for i in range(start, len(nums)):
            path.append(nums[i])
            yield from go(i + 1, path)
            path.pop()

    return [tuple(it) for it in go(0, [])]


@gives([2, 3])
def first_answer_left_in_place(nums=(1, 2, 3)):
    class Finder:
        answer = None

        def find(self, start, chosen):
            if sum(chosen) == 5:
                self.answer = chosen
                return chosen
            for i in range(start, len(nums)):
                chosen.append(nums[i])
                if self.find(i + 1, chosen):
                    return chosen
                chosen.pop()
            return None

    return Finder().find(0, [])


@gives(4)
def clone_of_a_graph():
    clones = {}

    def clone(node):
        if node in clones:
            return clones[node]
        clones[node] = neighbours = []
        for other in DIAMOND[node]:
            neighbours.append(clone(other))
        return neighbours

    clone(0)
    return len(clones)


@gives([0, 1, 3, 2])
def gray_code():
    codes, code = [], 0

    def go(bits):
        nonlocal code
        if bits == 0:
            codes.append(code)
            return
        go(bits - 1)
        code ^= 1 << (bits - 1)
        go(bits - 1)

    go(2)
    return codes


@gives(["AB", "Ab", "aB", "ab"])
def both_cases():
    def go(letters, i):
        if i == len(letters):
            return ["".join(letters)]
        found = go(letters, i + 1)
        letters[i] = letters[i].swapcase()
        return found + go(letters, i + 1)

    return sorted(go(list("ab"), 0))


@gives([[1, 2, 4], [1, 2, 5], [1, 3, 4], [1, 3, 3]])
def paths_trimmed_on_entry():
    found, path = [], []

    def walk(node, depth):
        del path[depth:]
        path.append(node.val)
        if not node.left:
            found.append(path[:])
            return
        walk(node.left, depth + 1)
        walk(node.right, depth + 1)

    walk(_tree(), 0)
    return found


@gives(17)
def carved_maze():
    walls = [[True] * 5 for _ in range(5)]

    def carve(r, c):
        walls[r][c] = False
        for dr, dc in STEPS:
            if 0 <= r + 2 * dr < 5 and 0 <= c + 2 * dc < 5 and walls[r + 2 * dr][c + 2 * dc]:
                walls[r + dr][c + dc] = False
                carve(r + 2 * dr, c + 2 * dc)

    carve(0, 0)
    return sum(row.count(False) for row in walls)


@gives([[], [1], [0], [0, 1]])
def flags_set_both_ways(n=2):
    def go(k, chosen):
        if k == n:
            return [[i for i in range(n) if chosen[i]]]
        chosen[k] = False
        without = go(k + 1, chosen)
        chosen[k] = True
        return without + go(k + 1, chosen)

    return go(0, [False] * n)


@gives(["b", "a"])
def texts_with_two_letters_removed():
    found, seen = [], set()

    def go(text, left):
        if left == 0:
            found.append(text)
        for i in range(len(text) if left else 0):
            shorter = text[:i] + text[i + 1 :]
            if shorter not in seen:
                seen.add(shorter)
                go(shorter, left - 1)

    go("aab", 2)
    return found
