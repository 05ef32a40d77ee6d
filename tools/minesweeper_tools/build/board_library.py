"""How much of Python's library MicroPython 1.23 has, which is the oldest that the game runs on.

These are the names that `dir` gives on a Pico and that CPython has too. A test compares them with
the emulated Pico.
"""

METHODS = {
    "str": """
        center count encode endswith find format index isalpha isdigit islower isspace isupper
        join lower lstrip partition replace rfind rindex rpartition rsplit rstrip split
        splitlines startswith strip upper
    """,
    "bytes": """
        center count decode endswith find fromhex hex index isalpha isdigit islower isspace
        isupper join lower lstrip partition replace rfind rindex rpartition rsplit rstrip split
        splitlines startswith strip upper
    """,
    "bytearray": """
        append center count decode endswith extend find fromhex hex index isalpha isdigit
        islower isspace isupper join lower lstrip partition replace rfind rindex rpartition
        rsplit rstrip split splitlines startswith strip upper
    """,
    "int": "from_bytes to_bytes",
    "float": "",
    "list": "append clear copy count extend index insert pop remove reverse sort",
    "tuple": "count index",
    "dict": "clear copy fromkeys get items keys pop popitem setdefault update values",
    "set": """
        add clear copy difference difference_update discard intersection intersection_update
        isdisjoint issubset issuperset pop remove symmetric_difference
        symmetric_difference_update union update
    """,
    "memoryview": "hex",
}

MODULES = {
    "builtins": """
        ArithmeticError AssertionError AttributeError BaseException EOFError Ellipsis Exception
        GeneratorExit ImportError IndentationError IndexError KeyError KeyboardInterrupt
        LookupError MemoryError NameError NotImplemented NotImplementedError OSError
        OverflowError RuntimeError StopAsyncIteration StopIteration SyntaxError SystemExit
        TypeError UnicodeError ValueError ZeroDivisionError abs all any bin bool bytearray bytes
        callable chr classmethod compile complex delattr dict dir divmod enumerate eval exec
        filter float frozenset getattr globals hasattr hash help hex id input int isinstance
        issubclass iter len list locals map max memoryview min next object oct open ord pow
        print property range repr reversed round set setattr slice sorted staticmethod str sum
        super tuple type zip
    """,
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "collections": "OrderedDict deque namedtuple",
    "errno": """
        EACCES EADDRINUSE EAGAIN EALREADY EBADF ECONNABORTED ECONNREFUSED ECONNRESET EEXIST
        EHOSTUNREACH EINPROGRESS EINVAL EIO EISDIR ENOBUFS ENODEV ENOENT ENOMEM ENOTCONN
        EOPNOTSUPP EPERM ETIMEDOUT errorcode
    """,
    "gc": "collect disable enable isenabled",
    "hashlib": "sha1 sha256",
    "heapq": "heapify heappop heappush",
    "io": "BytesIO IOBase StringIO open",
    "json": "dump dumps load loads",
    "math": """
        acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp
        expm1 fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp
        lgamma log log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc
    """,
    "os": "chdir getcwd listdir mkdir remove rename rmdir stat statvfs sync uname unlink urandom",
    "random": "choice getrandbits randint random randrange seed uniform",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "sys": """
        argv byteorder exit implementation maxsize modules path platform stderr stdin stdout
        version version_info
    """,
    "time": "gmtime localtime mktime sleep time time_ns",
}

# These are there too, on some boards at least, and what is in them is not checked.
OTHER_MODULES = ("_thread", "asyncio", "cmath", "platform", "select", "socket", "ssl")

# The keywords that a function or method takes. The other built-in ones take none.
KEYWORDS = {
    "dump": "separators",
    "dumps": "separators",
    "enumerate": "start",
    "max": "key default",
    "min": "key default",
    "open": "mode encoding",
    "print": "sep end file",
    "sort": "key reverse",
    "sorted": "key reverse",
    "splitlines": "keepends",
}
ANY_KEYWORD = ("dict", "format", "update", "OrderedDict")

# The fewest and the most arguments, where CPython is less strict.
ARGUMENTS = {
    "center": (1, 1),
    "deque": (2, 3),
    "endswith": (1, 1),
    "from_bytes": (2, 2),
    "next": (1, 1),
    "to_bytes": (2, 2),
}
