// Two field elements side by side in radix 2^25.5, on ARMv7 NEON (the NEON paper, section 4).
// radix25.rs explains the limbs and their bounds, and neon_v7.rs is the only caller.

#include <arm_neon.h>
#include <stddef.h>

#define INLINE static inline __attribute__((always_inline))
#define FOR(i, count) _Pragma("GCC unroll 12") for (int i = 0; i < (count); i++)

// Limb i of both elements.
typedef struct {
    uint32x2_t limb[10];
} Pair;

// The same memory, two limbs at a time.
typedef struct {
    uint32x4_t two[5];
} Wide;

// Moves the excess of column i into the next column, or from the last into the first.
INLINE void carry(uint64x2_t columns[10], int i) {
    if (i == 9) {
        // 2^255 is 19 = 16 + 2 + 1. The excess can pass 32 bits, so it cannot be multiplied.
        uint64x2_t excess = vshrq_n_u64(columns[9], 25);
        columns[0] += excess + vshlq_n_u64(excess, 1) + vshlq_n_u64(excess, 4);
    } else if (i & 1) {
        columns[i + 1] = vsraq_n_u64(columns[i + 1], columns[i], 25);
    } else {
        columns[i + 1] = vsraq_n_u64(columns[i + 1], columns[i], 26);
    }
}

INLINE uint32x2_t low_bits(uint64x2_t column, int i) {
    return vbic_u32(vmovn_u64(column), vdup_n_u32(i & 1 ? 0xfe000000 : 0xfc000000));
}

// Two interleaved chains of carries. Only limbs 1 and 5 end above their widths.
INLINE void reduce(Pair *out, uint64x2_t columns[10]) {
    static const int order[12] = {0, 4, 1, 5, 2, 6, 3, 7, 4, 8, 9, 0};
    FOR(step, 12) {
        int i = order[step];
        carry(columns, i);
        out->limb[i] = low_bits(columns[i], i);
        columns[i] = vmovl_u32(out->limb[i]);
    }
    out->limb[1] = vmovn_u64(columns[1]);
    out->limb[5] = vmovn_u64(columns[5]);
}

// The empty assembly keeps the terms in order. Left to itself, the compiler spills most of them.
INLINE uint64x2_t term(int first, uint64x2_t sum, uint32x2_t a, uint32x2_t b) {
    sum = first ? vmull_u32(a, b) : vmlal_u32(sum, a, b);
    __asm__ volatile("" : "+w"(sum));
    return sum;
}

// One row at a time: ten columns and b fill all but two registers, so b's limbs are multiplied by
// 19 in place as each starts to wrap around.
Pair saltflat_neon_mul(const Pair *a, const Pair *b) {
    Pair out;
    uint64x2_t columns[10] = {0};
    uint32x2_t right[10];
    FOR(j, 10) right[j] = b->limb[j];
    FOR(i, 10) {
        if (i > 0) right[10 - i] = vmul_n_u32(right[10 - i], 19);
        uint32x2_t left = a->limb[i];
        FOR(odd, 2) {
            // Two odd limbs' weights multiply to twice their column's.
            if (i & odd) left += left;
            FOR(half, 5) {
                int j = 2 * half + odd, k = (i + j) % 10;
                columns[k] = term(i == 0, columns[k], left, right[j]);
            }
        }
    }
    reduce(&out, columns);
    return out;
}

INLINE void square(Pair *out, const Pair *a) {
    uint64x2_t columns[10] = {0};
    uint32x2_t right[10];
    FOR(j, 10) right[j] = a->limb[j];
    FOR(i, 10) {
        uint32x2_t left = a->limb[i];
        if (i > 0 && i <= 5) right[10 - i] = vmul_n_u32(right[10 - i], 19);
        // Doubled once for a cross term, and once more for two odd limbs.
        FOR(doublings, 3) {
            FOR(j, 10) {
                int k = (i + j) % 10;
                if (i <= j && (i < j) + (i & j & 1) == doublings)
                    columns[k] = term(i == 0, columns[k], left, right[j]);
            }
            left += left;
        }
    }
    reduce(out, columns);
}

Pair saltflat_neon_square(const Pair *a) {
    Pair out;
    square(&out, a);
    return out;
}

void saltflat_neon_square_times(Pair *a, uint32_t times) {
    for (; times > 0; times--) square(a, a);
}

Pair saltflat_neon_mul_small(const Pair *a, uint32_t small) {
    Pair out;
    uint64x2_t columns[10];
    FOR(i, 10) columns[i] = vmull_n_u32(a->limb[i], small);
    reduce(&out, columns);
    return out;
}

// Returns `expression` of each two limbs x of a and y of b.
#define RETURN_EACH(expression)                   \
    Wide out;                                     \
    FOR(i, 5) {                                   \
        uint32x4_t x = a->two[i], y = b->two[i];  \
        out.two[i] = expression;                  \
    }                                             \
    return out

Wide saltflat_neon_add(const Wide *a, const Wide *b) { RETURN_EACH(x + y); }

Wide saltflat_neon_sub(const Wide *a, const Wide *b) {
    // Adding 2p keeps every limb positive.
    const uint32_t even = (1 << 27) - 2, odd = (1 << 26) - 2;
    const uint32x4_t lowest = {even - 36, even - 36, odd, odd}, others = {even, even, odd, odd};
    RETURN_EACH(x + (i ? others : lowest) - y);
}

// a in the lanes whose bit is set, and b in the rest.
Wide saltflat_neon_select(const Wide *a, const Wide *b, uint32_t bits) {
    uint32x4_t mask = vtstq_u32(vdupq_n_u32(bits), (uint32x4_t){1, 2, 1, 2});
    __asm__("" : "+w"(mask));
    RETURN_EACH(vbslq_u32(mask, x, y));
}

Wide saltflat_neon_firsts(const Wide *a, const Wide *b) { RETURN_EACH(vtrnq_u32(x, y).val[0]); }

Wide saltflat_neon_seconds(const Wide *a, const Wide *b) { RETURN_EACH(vtrnq_u32(x, y).val[1]); }

// A table entry of three packed elements.
typedef struct {
    uint32x4_t part[6];
} Entry;

// Replaces `found` with entry `index` - 1, if there is one, reading all `count` entries.
void saltflat_neon_scan(Entry *restrict found, const Entry *entries, size_t count, uint32_t index) {
    uint32x4_t countdown = vdupq_n_u32(index), parts[6];
    FOR(i, 6) parts[i] = found->part[i];
    for (const Entry *entry = entries; entry != entries + count; entry++) {
        countdown -= 1;
        uint32x4_t mask = vceqq_u32(countdown, vdupq_n_u32(0));
        __asm__("" : "+w"(mask), "+w"(countdown));
        FOR(i, 6) parts[i] = vbslq_u32(mask, entry->part[i], parts[i]);
    }
    FOR(i, 6) found->part[i] = parts[i];
}
