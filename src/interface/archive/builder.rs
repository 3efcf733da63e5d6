//! Indexes records and writes them as an archive. Equal contents give equal bytes.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{HEADER, Key, PackageRecord, SLOT_SIZE, SLOTS_OFFSET, Summary};
use crate::interface::codec::{Codec, Writer};
use crate::interface::model::*;
use crate::interface::model_view::BASE_PACKAGE;
use crate::source::InternedString;

#[derive(Default)]
pub(in crate::interface) struct ArchiveContents {
    pub summary: Summary,
    pub packages: BTreeMap<InternedString, PackageRecord>,
    /// Of two modules with the same name, an import prefers the earlier.
    pub modules: Vec<ModuleRecord>,
    pub values: Vec<(OriginalName, ValueRecord)>,
    pub types: Vec<(OriginalName, TypeRecord)>,
    pub instances: Vec<InstanceRecord>,
    pub family_instances: Vec<FamilyInstanceRecord>,
}

/// A value of any type, as a function that writes it.
type EntryEncoder = Box<dyn FnOnce(&mut EntryWriter)>;

fn create_encoder(value: impl Codec + 'static) -> EntryEncoder {
    Box::new(move |writer| value.encode(writer))
}

impl ArchiveContents {
    pub fn encode(mut self) -> Vec<u8> {
        self.remove_unused_orphan_modules();
        let mut entries = self.create_entries();
        // Most checks use only base. Keeping it together touches fewer pages.
        entries.sort_by_key(|(module, key, _)| (module.package != BASE_PACKAGE, *module, *key));

        let slot_count = entries.len() * 3 / 2;
        let mut slots = vec![[0; SLOT_SIZE]; slot_count];
        let mut writer = EntryWriter::default();
        for (_, key, encode_value) in entries {
            let (tag, mut indices) = key.compute_probes(slot_count);
            if let Some(index) = indices.find(|&index| slots[index] == [0; SLOT_SIZE]) {
                slots[index][0] = tag;
                slots[index][1..].copy_from_slice(&encode_offset(writer.bytes.len() + 1));
            }
            key.encode(&mut writer);
            encode_value(&mut writer);
        }
        let (slots, pool, entries) = (slots.as_flattened(), &writer.pool, &writer.bytes);
        let file_length = SLOTS_OFFSET + slots.len() + pool.len() + entries.len();
        let lengths = [slot_count, pool.len(), file_length].map(encode_offset);
        [HEADER, lengths.as_flattened(), slots, pool, entries].concat()
    }

    /// GHC also counts a module as an orphan module for its rewrite rules.
    fn remove_unused_orphan_modules(&mut self) {
        let class_instances = self.instances.iter().map(|record| (record.module, record.is_orphan));
        let family_instances = self.family_instances.iter();
        let orphan_modules: FxHashSet<_> = class_instances
            .chain(family_instances.map(|record| (record.module, record.is_orphan)))
            .filter_map(|(module, is_orphan)| is_orphan.then_some(module))
            .collect();
        for module in &mut self.modules {
            module.orphan_modules.retain(|module| orphan_modules.contains(module));
            module.orphan_modules.sort();
            module.orphan_modules.dedup();
        }
    }

    /// Returns each entry with the module near whose other entries it is stored.
    fn create_entries(self) -> Vec<(ModuleName, Key, EntryEncoder)> {
        let mut index = Index::default();
        let first_module =
            ModuleName { package: BASE_PACKAGE.into(), name: InternedString::default() };
        index.entries.push((first_module, Key::Summary, create_encoder(self.summary)));
        for (name, package) in self.packages {
            index.entries.push((first_module, Key::Package(name), create_encoder(package)));
        }
        index.add_groups(self.modules, |module| Some((module.name, Key::Module(module.name.name))));
        index.add_entities(self.values, Key::Value);
        index.add_entities(self.types, Key::Type);
        index.add_instances(self.instances, Key::Instances, |instance| {
            let (class, arguments) = instance.scheme.body.split_application();
            (instance.module, class, arguments.last().copied())
        });
        index.add_instances(self.family_instances, Key::FamilyInstances, |instance| {
            let (family, arguments) = instance.details.get_left_side().split_application();
            (instance.module, family, arguments.first().copied())
        });
        let mut packages = BTreeMap::<_, Vec<_>>::new();
        for module in index.defining_modules {
            packages.entry(module.name).or_default().push(module.package);
        }
        index.entries.extend(packages.into_iter().map(|(name, packages)| {
            (ModuleName::default(), Key::DefiningModule(name), create_encoder(packages))
        }));
        index.entries
    }
}

#[derive(Default)]
struct Index {
    entries: Vec<(ModuleName, Key, EntryEncoder)>,
    defining_modules: BTreeSet<ModuleName>,
}

impl Index {
    fn add_entities<T: Codec + 'static>(
        &mut self,
        records: Vec<(OriginalName, T)>,
        create_key: fn(OriginalName) -> Key,
    ) {
        for (name, record) in records {
            self.defining_modules.insert(name.module);
            self.entries.push((name.module, create_key(name), create_encoder(record)));
        }
    }

    /// Adds a list for each key that `locate` returns.
    fn add_groups<T: Codec + 'static>(
        &mut self,
        records: Vec<T>,
        mut locate: impl FnMut(&T) -> Option<(ModuleName, Key)>,
    ) {
        let mut groups = FxHashMap::default();
        for record in records {
            if let Some((module, key)) = locate(&record) {
                groups.entry(key).or_insert((module, Vec::new())).1.push(record);
            }
        }
        for (key, (module, records)) in groups {
            self.entries.push((module, key, create_encoder(records)));
        }
    }

    /// `split` returns an instance's module, its class or family, and the argument to index by.
    fn add_instances<T: Codec + 'static>(
        &mut self,
        instances: Vec<T>,
        create_key: fn(OriginalName, Option<OriginalName>) -> Key,
        split: fn(&T) -> (ModuleName, &InterfaceType, Option<&InterfaceType>),
    ) {
        let (mut heads, mut modules) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
        self.add_groups(instances, |instance| {
            let (module, owner, argument) = split(instance);
            let (owner, head) =
                (owner.get_head_name()?, argument.and_then(|ty| ty.get_head_name()));
            heads.entry(owner).or_default().insert(head);
            modules.push(module);
            Some((module, create_key(owner, head)))
        });
        self.defining_modules.extend(modules);
        for (owner, heads) in heads {
            let heads = create_encoder(Vec::from_iter(heads));
            self.entries.push((owner.module, Key::InstanceHeads(owner), heads));
        }
    }
}

fn encode_offset(offset: usize) -> [u8; 4] {
    (offset as u32).to_le_bytes()
}

fn write_leb128(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PoolItem {
    String(InternedString),
    Module(ModuleName),
    Name(OriginalName),
}

#[derive(Default)]
struct EntryWriter {
    bytes: Vec<u8>,
    pool: Vec<u8>,
    pool_offsets: FxHashMap<PoolItem, u32>,
}

impl EntryWriter {
    /// Returns the offset of `item` in the pool.
    fn intern_item(&mut self, item: PoolItem) -> u32 {
        if let Some(&offset) = self.pool_offsets.get(&item) {
            return offset;
        }
        let (numbers, text) = match item {
            PoolItem::String(string) => (vec![string.len() as u32], string.as_str()),
            PoolItem::Module(ModuleName { package, name }) => {
                (self.intern_pair(PoolItem::String(package), name), "")
            }
            PoolItem::Name(OriginalName { module, name }) => {
                (self.intern_pair(PoolItem::Module(module), name), "")
            }
        };
        let offset = self.pool.len() as u32;
        numbers.into_iter().for_each(|number| write_leb128(&mut self.pool, number));
        self.pool.extend(text.as_bytes());
        self.pool_offsets.insert(item, offset);
        offset
    }

    fn intern_pair(&mut self, parent: PoolItem, name: InternedString) -> Vec<u32> {
        vec![self.intern_item(parent), self.intern_item(PoolItem::String(name))]
    }

    fn write_reference(&mut self, item: PoolItem) {
        let offset = self.intern_item(item);
        self.write_number(offset);
    }
}

impl Writer for EntryWriter {
    fn write_number(&mut self, number: u32) {
        write_leb128(&mut self.bytes, number);
    }
    fn write_string(&mut self, string: InternedString) {
        self.write_reference(PoolItem::String(string));
    }
    fn write_module(&mut self, module: ModuleName) {
        self.write_reference(PoolItem::Module(module));
    }
    fn write_name(&mut self, name: OriginalName) {
        self.write_reference(PoolItem::Name(name));
    }
}
