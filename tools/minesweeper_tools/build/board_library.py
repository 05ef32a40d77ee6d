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

# What only MicroPython has, with the names in lower case that `dir` gives for these modules and
# their classes on a Pico and an ESP32. Last come those of objects whose class has no name.
BOARD_MODULES = ("_thread", "bluetooth", "esp32", "machine", "micropython", "rp2", "uctypes")
_BOARD_NAMES = """
    acquire active add_program addressof alloc_emergency_exception_buf allocate_lock appendleft
    asm_pio asm_pio_encode atten bitstream bitstream_channel bitstream_rmt block board
    bootloader bootsel_button bytearray_at bytes_at clock_div close commit config connect const
    cpu datetime deepsleep deinit delay deleter dht_readinto digest disable_irq dupterm
    dupterm_notify duty duty_ns duty_u16 enable_irq erase_key execfile feed flush freq
    gap_advertise gap_connect gap_disconnect gap_pair gap_passkey gap_scan
    gattc_discover_characteristics gattc_discover_descriptors gattc_discover_services
    gattc_exchange_mtu gattc_read gattc_write gatts_indicate gatts_notify gatts_read
    gatts_register_services gatts_set_buffer gatts_write get_blob get_i32 get_ident
    get_next_update getter getvalue gpio_deep_sleep_hold heap_lock heap_unlock high
    idf_heap_info idle ilistdir in_ info init ioctl irq jmp kbd_intr label lightsleep
    load_binary locked loop loop_count low mark_app_valid_cancel_rollback md5 mem16 mem32 mem8
    mem_alloc mem_free mem_info memory mkfs mount mov nop off on opt_level out pack_ctrl popleft
    print_exception ps1 ps2 pull push put qstr_info raw_temperature read read_u16 read_uv
    readblocks readfrom readfrom_into readfrom_mem readfrom_mem_into readinto readline release
    remote_wakeup remove_program reset reset_cause restart run rx_fifo scan schedule seek
    sendbreak sep set_blob set_boot set_i32 set_wakeup_period setter shift side sizeof sleep_ms
    sleep_us soft_reset source_freq stack_size stack_use stall start start_new_thread start_pass
    state_machine stop struct submit_xfer tell threshold ticks_add ticks_cpu ticks_diff ticks_ms
    ticks_us time_pulse_us toggle tx_fifo txdone umount unique_id unpack_ctrl value wait
    wait_done wake_on_ext0 wake_on_ext1 wake_on_gpio wake_on_touch wake_on_ulp wake_reason width
    word wrap wrap_target write write_pulses write_readinto writeblocks writeto writeto_mem
    writevto
    args channel ctrl count end errno group groups itemsize name pend_throw readlines
    registers send span step throw
"""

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


def known_modules() -> set[str]:
    """Those whose names are all among `attribute_names`."""
    return {*MODULES, *BOARD_MODULES}


def attribute_names() -> set[str]:
    return set(" ".join([*METHODS.values(), *MODULES.values(), _BOARD_NAMES]).split())
