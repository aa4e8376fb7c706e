# The C twins of the names in machine.py, which says what they mean.

ctypedef int Int
ctypedef long long Long
ctypedef unsigned long long Word
ctypedef bint Flag
ctypedef int[::1] Ints
ctypedef unsigned long long[::1] Words

cdef extern from *:
    Int popcount "__builtin_popcountll" (Word word) noexcept nogil
    Int lowest_bit "__builtin_ctzll" (Word word) noexcept nogil

cdef inline object ints(Long length):
    from array import array
    return array("i", [0]) * length

cdef inline object words(Long length):
    from array import array
    return array("Q", [0]) * length

cdef inline Word bit(Int index) noexcept nogil:
    return 1ULL << index

cdef inline Word scramble(Word word) noexcept nogil:
    word += 0x9E3779B97F4A7C15ULL
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31
