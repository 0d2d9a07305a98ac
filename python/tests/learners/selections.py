import copy
from collections import Counter

from learners import gives

ORDERS = [[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]]


@gives([[], [1], [1, 2], [2]])
def subsets_by_start(nums=(1, 2)):
    found, path = [], []

    def explore(start):
        found.append(path[:])  # copy: path[:] -> path
        for i in range(start, len(nums)):
            path.append(nums[i])
            explore(i + 1)
            path.pop()  # undo: path

    explore(0)
    return found


@gives([[1, 2], [1], [2], []])
def subsets_in_then_out(nums=(1, 2)):
    res = []
    subset = []

    def dfs(i):
        if i >= len(nums):
            res.append(subset.copy())  # copy: subset.copy() -> subset
            return
        subset.append(nums[i])
        dfs(i + 1)
        subset.pop()  # undo: subset
        dfs(i + 1)

    dfs(0)
    return res


@gives([[], [2], [1], [1, 2]])
def subsets_out_then_in(nums=(1, 2)):
    def go(i, chosen, out):
        if i == len(nums):
            out.append(list(chosen))  # copy: list(chosen) -> chosen
            return out
        go(i + 1, chosen, out)
        chosen += [nums[i]]
        go(i + 1, chosen, out)
        del chosen[-1]  # undo: chosen
        return out

    return go(0, [], [])


@gives([[1, 2], [1], [2], []])
def subsets_by_flags(nums=(1, 2)):
    taken = [False] * len(nums)
    out = []

    def go(i):
        if i == len(nums):
            out.append([nums[j] for j in range(len(nums)) if taken[j]])
            return
        taken[i] = True
        go(i + 1)
        taken[i] = False  # undo: taken
        go(i + 1)

    go(0)
    return out


@gives([[], [1], [1, 1]])
def subsets_checked_for_repeats(nums=(1, 1)):
    res = []

    def go(start, path):
        if path not in res:
            res.append(path[:])  # copy: path[:] -> path
        for i in range(start, len(nums)):
            path.append(nums[i])
            go(i + 1, path)
            path.pop()  # undo: path

    go(0, [])
    return res


@gives(ORDERS)
def permutations_with_flags(nums=(1, 2, 3)):
    used = [False] * len(nums)
    result = []

    def backtrack(current):
        if len(current) == len(nums):
            result.append(current[:])  # copy: current[:] -> current
            return
        for i, number in enumerate(nums):
            if used[i]:
                continue
            used[i] = True
            current.append(number)
            backtrack(current)
            current.pop()  # undo: current
            used[i] = False  # undo: used

    backtrack([])
    return result


@gives(ORDERS)
def permutations_by_membership(nums=(1, 2, 3)):
    res, path = [], []

    def go():
        if len(path) == len(nums):
            res.append([*path])  # copy: [*path] -> path
        for x in nums:
            if x not in path:
                path.append(x)
                go()
                path.remove(x)  # undo: path

    go()
    return res


@gives([[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 2, 1], [3, 1, 2]])
def permutations_by_swaps():
    nums = [1, 2, 3]
    output = []

    def backtrack(first=0):
        if first == len(nums):
            output.append(nums[:])  # copy: nums[:] -> nums
        for i in range(first, len(nums)):
            nums[first], nums[i] = nums[i], nums[first]
            backtrack(first + 1)
            nums[first], nums[i] = nums[i], nums[first]  # undo: nums

    backtrack()
    return output


@gives([[1, 1, 2], [1, 2, 1], [2, 1, 1]])
def permutations_from_a_counter(nums=(1, 1, 2)):
    results = []

    def backtrack(comb, counter):
        if len(comb) == len(nums):
            results.append(list(comb))  # copy: list(comb) -> comb
            return
        for num in counter:
            if counter[num] > 0:
                comb.append(num)
                counter[num] -= 1
                backtrack(comb, counter)
                comb.pop()  # undo: comb
                counter[num] += 1  # undo: counter

    backtrack([], Counter(nums))
    return results


@gives(ORDERS)
def permutations_from_what_remains():
    remaining = {1, 2, 3}

    def go(prefix):
        if not remaining:
            return [prefix]
        found = []
        for x in sorted(remaining):
            remaining.remove(x)
            found += go(prefix + [x])
            remaining.add(x)  # undo: remaining
        return found

    return go([])


@gives(ORDERS)
def permutations_by_pop_and_insert():
    def go(nums, path, res):
        if not nums:
            res.append(path[:])  # copy: path[:] -> path
        for i in range(len(nums)):
            x = nums.pop(i)
            path.append(x)
            go(nums, path, res)
            path.pop()  # undo: path
            nums.insert(i, x)

    res = []
    go([1, 2, 3], [], res)
    return res


@gives(ORDERS)
def permutations_from_a_generator(nums=(1, 2, 3)):
    def orders(path, seen):
        if len(path) == len(nums):
            yield path[:]  # copy: path[:] -> path
        for x in nums:
            if x in seen:
                continue
            seen.add(x)
            path.append(x)
            yield from orders(path, seen)
            path.pop()  # undo: path
            seen.discard(x)  # undo: seen

    return list(orders([], set()))


@gives([[1, 2], [1, 3], [2, 3]])
def combinations_on_self():
    class Solution:
        def combine(self, n, k):
            self.res, self.path = [], []
            self.backtrack(n, k, 1)
            return self.res

        def backtrack(self, n, k, start):
            if len(self.path) == k:
                self.res.append(copy.copy(self.path))  # copy: copy.copy(self.path) -> self.path
                return
            for i in range(start, n + 1):
                self.path.append(i)
                self.backtrack(n, k, i + 1)
                self.path.pop()  # undo: self.path

    return Solution().combine(3, 2)


@gives([[1, 2], [1, 3], [2, 3]])
def combinations_returned(n=3, k=2):
    def go(start, path):
        if len(path) == k:
            return [path[:]]  # copy: path[:] -> path
        out = []
        i = start
        while i <= n:
            path.append(i)
            out.extend(go(i + 1, path))
            path.pop()  # undo: path
            i += 1
        return out

    return go(1, [])


@gives([[1, 2], [1, 3], [2, 3]])
def combinations_that_choose_on_entry(n=3, k=2):
    res, path = [], []

    def visit(x):
        path.append(x)
        if len(path) == k:
            res.append(path[:])  # copy: path[:] -> path
            path.pop()  # undo: path
            return
        for y in range(x + 1, n + 1):
            visit(y)
        path.pop()  # undo: path

    for x in range(1, n + 1):
        visit(x)
    return res


@gives([[2, 2, 3], [7]])
def combination_sum_with_a_shared_total(candidates=(2, 3, 7), target=7):
    res, path = [], []
    total = 0

    def go(start):
        nonlocal total
        if total == target:
            res.append(path[:])  # copy: path[:] -> path
        if total >= target:
            return
        for i in range(start, len(candidates)):
            total += candidates[i]
            path.append(candidates[i])
            go(i)
            path.pop()  # undo: path
            total -= candidates[i]  # undo: total

    go(0)
    return res


@gives(2)
def combination_sum_in_a_parameter(candidates=(2, 3, 7)):
    def ways(start, left):
        if left <= 0:
            return int(left == 0)
        count = 0
        for i in range(start, len(candidates)):
            left -= candidates[i]
            count += ways(i, left)
            left += candidates[i]  # undo: left
        return count

    return ways(0, 7)


@gives(["(())", "()()"])
def parentheses(n=2):
    stack, res = [], []

    def backtrack(opened, closed):
        if opened == closed == n:
            res.append("".join(stack))
            return
        if opened < n:
            stack.append("(")
            backtrack(opened + 1, closed)
            stack.pop()  # undo: stack
        if closed < opened:
            stack.append(")")
            backtrack(opened, closed + 1)
            stack.pop()  # undo: stack

    backtrack(0, 0)
    return res


@gives(["ac", "ad", "bc", "bd"])
def letters_in_a_string():
    class Phone:
        keys = {"2": "ab", "3": "cd"}

        def __init__(self):
            self.word = ""
            self.words = []

        def spell(self, digits):
            if not digits:
                self.words.append(self.word)
                return
            for letter in self.keys[digits[0]]:
                self.word += letter
                self.spell(digits[1:])
                self.word = self.word[:-1]  # undo: self.word

    phone = Phone()
    phone.spell("23")
    return phone.words


@gives([["a", "a", "b"], ["aa", "b"]])
def palindromes_in_two_functions(s="aab"):
    res = []

    def split(start, parts):
        if start == len(s):
            res.append(parts[:])  # copy: parts[:] -> parts
        for end in range(start + 1, len(s) + 1):
            take(start, end, parts)

    def take(start, end, pieces):
        piece = s[start:end]
        if piece == piece[::-1]:
            pieces.append(piece)
            split(end, pieces)
            pieces.pop()  # undo: pieces

    split(0, [])
    return res


@gives([[[1, 2, 3]], [[1, 2], [3]], [[1, 3], [2]], [[1], [2, 3]], [[1], [2], [3]]])
def set_partitions(nums=(1, 2, 3)):
    res, groups = [], []

    def go(i):
        if i == len(nums):
            res.append([g[:] for g in groups])  # copy: [g[:] for g in groups] -> groups[:]
            return
        for group in groups:
            group.append(nums[i])
            go(i + 1)
            group.pop()  # undo: groups
        groups.append([nums[i]])
        go(i + 1)
        groups.pop()  # undo: groups

    go(0)
    return res


@gives(True)
def matchsticks(sticks=(3, 3, 2, 2, 2, 4, 4, 4)):
    sides = [0] * 4

    def place(i):
        if i == len(sticks):
            return True
        for j in range(4):
            if sides[j] + sticks[i] <= 6:
                sides[j] += sticks[i]
                if place(i + 1):
                    return True
                sides[j] -= sticks[i]
        return False

    return place(0)


@gives(31)
def fair_cookies(cookies=(8, 15, 10, 20, 8)):
    shares = [0, 0]

    def deal(i):
        if i == len(cookies):
            return max(shares)
        best = 10**9
        for child in range(2):
            shares[child] += cookies[i]
            best = min(best, deal(i + 1))
            shares[child] -= cookies[i]  # undo: shares
        return best

    return deal(0)


@gives(8)
def letter_tiles(tiles="AAB"):
    counts = Counter(tiles)

    def go():
        total = 0
        for letter in counts:
            if counts[letter]:
                counts[letter] -= 1
                total += 1 + go()
                counts[letter] += 1  # undo: counts
        return total

    return go()


@gives([0, 2])
def best_knapsack(items=((3, 5), (4, 4), (2, 3)), room=5):
    best, best_value = [], 0

    def pack(start, chosen, weight, value):
        nonlocal best, best_value
        if value > best_value:
            best_value = value
            best = chosen[:]  # copy: chosen[:] -> chosen
        for i in range(start, len(items)):
            if weight + items[i][0] <= room:
                chosen.append(i)
                pack(i + 1, chosen, weight + items[i][0], value + items[i][1])
                chosen.pop()  # undo: chosen

    pack(0, [], 0, 0)
    return best


@gives(3)
def beautiful_arrangements(n=3):
    class Solution:
        count = 0
        mask = 0

        def place(self, position):
            if position > n:
                self.count += 1
            for x in range(1, n + 1):
                if not self.mask & (1 << x) and (x % position == 0 or position % x == 0):
                    self.mask |= 1 << x
                    self.place(position + 1)
                    self.mask ^= 1 << x  # undo: self.mask

    solution = Solution()
    solution.place(1)
    return solution.count


@gives(6)
def permutations_with_short_lines(n=3):
    used = [False] * n

    def count(depth):
        # fmt: off
        if depth == n: return 1
        total = 0
        for i in range(n):
            if used[i]: continue
            used[i] = True; total += count(depth + 1)
            used[i] = False  # undo: used
        # fmt: on
        return total

    return count(0)


@gives(3)
def tiles_behind_a_decorator():
    calls = []

    def logged(function):
        def wrapper(*arguments):
            calls.append(arguments)
            return function(*arguments)

        return wrapper

    @logged
    def orders(counts):
        total = int(not any(counts))
        for i in range(len(counts)):
            if counts[i]:
                counts[i] -= 1
                total += orders(counts)
                counts[i] += 1  # undo: counts
        return total

    return orders([2, 1])


@gives([4, 6])
def first_subset_with_a_sum(nums=(5, 4, 3, 6)):
    chosen = []

    def find(start, left):
        for i in range(start, len(nums)):
            if nums[i] <= left:
                chosen.append(nums[i])
                if find(i + 1, left - nums[i]):
                    return True
                chosen.pop()  # undo: chosen
        return left == 0

    find(0, 10)
    return chosen


@gives(["(())", "()()"])
def parentheses_in_a_parameter(n=2):
    def go(text, opened, closed):
        found = [text] if closed == n else []
        if opened < n:
            text += "("
            found += go(text, opened + 1, closed)
            text = text[:-1]  # undo: text
        if closed < opened:
            text += ")"
            found += go(text, opened, closed + 1)
        return found

    return go("", 0, 0)


@gives("4231")
def largest_after_a_swap():
    def best(digits, swaps):
        found = "".join(digits)
        for i in range(len(digits) if swaps else 0):
            for j in range(i + 1, len(digits)):
                digits[i], digits[j] = digits[j], digits[i]
                found = max(found, best(digits, swaps - 1))
                digits[i], digits[j] = digits[j], digits[i]  # undo: digits
        return found

    return best(list("1234"), 1)


@gives([[1, 2], [2, 1]])
def permutations_by_insertion(nums=(1, 2)):
    def orders(items):
        if not items:
            return [[]]
        found = []
        for shorter in orders(items[1:]):
            for i in range(len(shorter) + 1):
                shorter.insert(i, items[0])
                found.append(shorter[:])  # copy: shorter[:] -> shorter
                shorter.pop(i)
        return found

    return orders(nums)


@gives(6)
def permutations_with_moves(n=3):
    used = [False] * n

    def make_move(a, k):
        used[a[k]] = True

    def backtrack(a, k):
        count = int(k == n)
        for candidate in [i for i in range(n) if not used[i]]:
            a[k] = candidate
            make_move(a, k)
            count += backtrack(a, k + 1)
            used[a[k]] = False  # undo: used
        return count

    return backtrack([0] * n, 0)


@gives(6)
def longest_without_a_repeated_letter(parts=("ab", "bcde", "af")):
    def go(i, letters):
        if i == len(parts):
            return len(letters)
        best = 0
        if not letters & set(parts[i]):
            letters |= set(parts[i])
            best = go(i + 1, letters)
            letters -= set(parts[i])  # undo: letters
        return max(best, go(i + 1, letters))

    return go(0, set())


@gives(True)
def flip_game():
    def wins(row):
        for i in range(len(row) - 1):
            if row[i] == row[i + 1] == "+":
                row[i : i + 2] = "--"
                other_wins = wins(row)
                row[i : i + 2] = "++"  # undo: row
                if not other_wins:
                    return True
        return False

    return wins(list("++++"))
