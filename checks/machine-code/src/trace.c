// A QEMU plugin that counts and hashes what runs between trace_begin() and trace_end().
// Debian ships no plugin header, so this declares the little that it needs of version 1.
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct block;
struct instruction;
typedef void on_block(uint64_t plugin, struct block *);
typedef void on_instruction(unsigned cpu, void *data);
typedef void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *data);
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };

size_t qemu_plugin_tb_n_insns(const struct block *);
struct instruction *qemu_plugin_tb_get_insn(const struct block *, size_t);
uint64_t qemu_plugin_insn_vaddr(const struct instruction *);
const char *qemu_plugin_insn_symbol(const struct instruction *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, on_block *);
void qemu_plugin_register_vcpu_insn_exec_cb(struct instruction *, on_instruction *, int, void *);
void qemu_plugin_register_vcpu_mem_cb(struct instruction *, on_access *, int, int, void *);

int qemu_plugin_version = 1;

static bool tracing, naming, pairing;
static uint64_t count, path, addresses;
static FILE *listing;

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

// One translated instruction.
struct place {
    uintptr_t address;
    bool named;
};

// With first=on, names an instruction the first time that it runs in any stretch.
static void name(struct place *place) {
    if (naming && !place->named) fprintf(stderr, "first: %" PRIxPTR "\n", place->address);
    place->named = true;
}

// With pairs=on, how often each instruction followed each other one.
enum { PAIRS = 1 << 17 };
static struct pair {
    uintptr_t from, to;
    uint64_t count;
} pairs[PAIRS];
static uintptr_t previous;

static void count_pair(uintptr_t to) {
    size_t slot = mix(previous << 20, to) % PAIRS, probes = 0;
    while (pairs[slot].count && (pairs[slot].from != previous || pairs[slot].to != to)) {
        if (++probes == PAIRS) abort();
        slot = (slot + 1) % PAIRS;
    }
    pairs[slot] = (struct pair){previous, to, pairs[slot].count + 1};
    previous = to;
}

static void print_pairs(void) {
    for (struct pair *p = pairs; p < pairs + PAIRS; p++) {
        if (p->count) fprintf(stderr, "pair: %" PRIuPTR " %" PRIuPTR " %" PRIu64 "\n", p->from, p->to, p->count);
        p->count = 0;
    }
}

static void begin(unsigned cpu, void *place) {
    name(place);
    tracing = true;
    count = path = addresses = previous = 0;
}

static void end(unsigned cpu, void *unused) {
    if (!tracing) return;
    tracing = false;
    if (pairing) print_pairs();
    fprintf(stderr, "trace: %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", count, path, addresses);
    if (listing) {
        fputc('\n', listing);
        fflush(listing);
    }
}

static void step(unsigned cpu, void *place) {
    if (!tracing) return;
    uintptr_t address = ((struct place *)place)->address;
    name(place);
    if (pairing) count_pair(address);
    count++;
    path = mix(path, address);
    if (listing) fprintf(listing, "%" PRIxPTR "\n", address);
}

static void touch(unsigned cpu, uint32_t kind, uint64_t address, void *unused) {
    addresses = mix(addresses, address);
}

static void translate(uint64_t plugin, struct block *block) {
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct instruction *instruction = qemu_plugin_tb_get_insn(block, i);
        const char *symbol = qemu_plugin_insn_symbol(instruction);
        on_instruction *action = step;
        if (symbol && !strcmp(symbol, "trace_begin")) action = begin;
        if (symbol && !strcmp(symbol, "trace_end")) action = end;
        struct place *place = calloc(1, sizeof *place);
        place->address = qemu_plugin_insn_vaddr(instruction);
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, action, NO_REGISTERS, place);
        qemu_plugin_register_vcpu_mem_cb(instruction, touch, NO_REGISTERS, READS_AND_WRITES, NULL);
    }
}

// It takes one option: first=on, pairs=on, or list=FILE to write each instruction's address there.
int qemu_plugin_install(uint64_t plugin, const void *info, int argc, char **argv) {
    naming = argc > 0 && !strcmp(argv[0], "first=on");
    pairing = argc > 0 && !strcmp(argv[0], "pairs=on");
    if (argc > 0 && !naming && !pairing && (strncmp(argv[0], "list=", 5) || !(listing = fopen(argv[0] + 5, "w")))) return 1;
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, translate);
    return 0;
}
