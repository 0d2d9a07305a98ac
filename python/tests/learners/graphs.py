from collections import defaultdict

from learners import gives

DIAMOND = {0: [1, 2], 1: [0, 2, 3], 2: [0, 1, 3], 3: [1, 2]}


class _Node:
    def __init__(self, val, left=None, right=None):
        self.val, self.left, self.right = val, left, right


def _tree():
    return _Node(1, _Node(2, _Node(4), _Node(5)), _Node(3, _Node(4), _Node(3)))


@gives([[0, 1, 2, 3], [0, 1, 3], [0, 2, 1, 3], [0, 2, 3]])
def all_paths(goal=3):
    paths = []

    def dfs(node, path, visited):
        visited.add(node)
        path.append(node)
        if node == goal:
            paths.append(path.copy())  # copy: path.copy() -> path
        else:
            for neighbour in DIAMOND[node]:
                if neighbour not in visited:
                    dfs(neighbour, path, visited)
        path.pop()  # undo: path
        visited.remove(node)  # undo: visited

    dfs(0, [], set())
    return paths


@gives(6)
def colourings():
    colour = [0] * 4
    count = [0]

    def paint(v):
        if v == 4:
            count[0] += 1
            return
        for c in range(1, 4):
            if all(colour[u] != c for u in DIAMOND[v]):
                colour[v] = c
                paint(v + 1)
                colour[v] = 0  # undo: colour

    paint(0)
    return count[0]


@gives([{"a": 0, "b": 1}, {"a": 1, "b": 0}])
def constraints_in_a_dict(variables="ab"):
    found = []

    def assign(assignment):
        if len(assignment) == len(variables):
            found.append(dict(assignment))  # copy: dict(assignment) -> assignment
            return
        variable = next(it for it in variables if it not in assignment)
        for value in range(2):
            if value not in assignment.values():
                assignment[variable] = value
                assign(assignment)
                del assignment[variable]  # undo: assignment

    assign({})
    return found


@gives([0, 1, 3, 2])
def hamiltonian_cycle():
    path = [0]
    visited = [True, False, False, False]

    def extend(v):
        if len(path) == 4:
            return 0 in DIAMOND[v]
        for u in DIAMOND[v]:
            if not visited[u]:
                visited[u] = True
                path.append(u)
                if extend(u):
                    return True
                path.pop()  # undo: path
                visited[u] = False  # undo: visited
        return False

    extend(0)
    return path


@gives(80)
def salesman(distance=((0, 10, 15, 20), (10, 0, 35, 25), (15, 35, 0, 30), (20, 25, 30, 0))):
    best = float("inf")
    calls = 0

    def visit(city, seen, cost):
        nonlocal best, calls
        calls += 1
        if cost >= best or calls > 1000:
            return
        if len(seen) == 4:
            best = min(best, cost + distance[city][0])
        for other in range(4):
            if other not in seen:
                seen.add(other)
                visit(other, seen, cost + distance[city][other])
                seen.remove(other)  # undo: seen

    visit(0, {0}, 0)
    return best


@gives([[1, 2, 4], [1, 3, 3]])
def paths_with_a_sum():
    res = []

    def dfs(node, left, path):
        if not node:
            return
        path.append(node.val)
        if not node.left and not node.right and left == node.val:
            res.append(list(path))  # copy: list(path) -> path
        dfs(node.left, left - node.val, path)
        dfs(node.right, left - node.val, path)
        path.pop()  # undo: path

    dfs(_tree(), 7, [])
    return res


@gives(3)
def sums_by_prefixes(target=4):
    prefixes = defaultdict(int, {0: 1})

    def dfs(node, total):
        if not node:
            return 0
        total += node.val
        found = prefixes[total - target]
        prefixes[total] += 1
        found += dfs(node.left, total) + dfs(node.right, total)
        prefixes[total] -= 1  # undo: prefixes
        return found

    return dfs(_tree(), 0)


@gives(["JFK", "NRT", "JFK", "KUL"])
def itinerary(tickets=(("JFK", "KUL"), ("JFK", "NRT"), ("NRT", "JFK"))):
    used = [False] * len(tickets)
    route = ["JFK"]

    def fly():
        if len(route) == len(tickets) + 1:
            return True
        for i, (start, end) in enumerate(tickets):
            if not used[i] and start == route[-1]:
                used[i] = True
                route.append(end)
                if fly():
                    return True
                route.pop()  # undo: route
                used[i] = False  # undo: used
        return False

    fly()
    return route


@gives(False)
def search_for_a_cycle(after=((1, 2), (3,), (3,), ())):
    done, visiting = set(), set()

    def has_cycle(node):
        done.add(node)
        visiting.add(node)
        for other in after[node]:
            if other in visiting or (other not in done and has_cycle(other)):
                return True
        visiting.remove(node)  # undo: visiting
        return False

    return has_cycle(0)


@gives(True)
def courses_that_can_be_finished():
    needs = {0: [1, 2], 1: [3], 2: [3], 3: [4], 4: []}
    visiting = set()

    def can_take(course):
        if course in visiting:
            return False
        visiting.add(course)
        for other in needs[course]:
            if not can_take(other):
                return False
        visiting.remove(course)  # undo: visiting
        return True

    return can_take(0)


@gives(["JFK", "NRT", "JFK", "KUL"])
def itinerary_from_lists():
    flights = {"JFK": ["KUL", "NRT"], "NRT": ["JFK"], "KUL": []}
    route = ["JFK"]

    def fly(start):
        if len(route) == 4:
            return True
        for i, end in enumerate(list(flights[start])):
            flights[start].pop(i)
            route.append(end)
            if fly(end):
                return True
            flights[start].insert(i, end)  # undo: flights
            route.pop()  # undo: route
        return False

    fly("JFK")
    return route
