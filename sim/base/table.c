#include "base/table.h"

#include "base/alloc.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct TableEntry {
    uint64_t key;
    uint32_t value;
    bool used;
} TableEntry;

static TableEntry *probe(const Table *table, uint64_t key) {
    for (size_t i = scramble(key);; i++) {
        TableEntry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->used || entry->key == key) return entry;
    }
}

uint32_t table_find(const Table *table, uint64_t key) {
    if (!table->count) return TABLE_MISSING;
    const TableEntry *entry = probe(table, key);
    return entry->used ? entry->value : TABLE_MISSING;
}

uint32_t table_intern(Table *table, uint64_t key, uint32_t fresh) {
    if (2 * table->count >= table->capacity) {
        const Table old = *table;
        table->capacity = MAX(16, 2 * old.capacity);
        table->entries = NEW(TableEntry, table->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].used) *probe(table, old.entries[i].key) = old.entries[i];
        free(old.entries);
    }
    TableEntry *entry = probe(table, key);
    if (!entry->used) {
        *entry = (TableEntry){key, fresh, true};
        table->count++;
    }
    return entry->value;
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}
