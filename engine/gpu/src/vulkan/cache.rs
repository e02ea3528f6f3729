//! Keeps compiled pipelines on disk between runs.
//!
//! Drivers trust the bytes that they are given, so the file is named for the device and driver,
//! and starts with a checksum. The cache only saves time, so no fault of the file is an error.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ash::vk;
use linefill_base::StateHasher;

use super::{Device, Owned};
use crate::error::Result;

const MAX_BYTES: u64 = 64 << 20;

pub(crate) struct PipelineCache {
    handle: Owned<vk::PipelineCache>,
    path: Option<PathBuf>,
    loaded: Vec<u8>,
}

impl PipelineCache {
    pub fn load(device: &Arc<Device>, folder: Option<&Path>) -> Result<Self> {
        let properties = &device.adapter.properties;
        let model = [properties.vendor_id, properties.device_id, properties.driver_version];
        let identity = [bytemuck::bytes_of(&model), &properties.pipeline_cache_uuid].concat();
        let name = format!("pipelines-{:016x}.bin", StateHasher::of(&identity));
        let path = folder.map(|folder| folder.join(name));
        let loaded = path.as_deref().and_then(read).unwrap_or_default();
        let info = vk::PipelineCacheCreateInfo::default().initial_data(&loaded);
        // SAFETY: the data is empty, or by its checksum what this driver gave us.
        let handle = device.own(unsafe { device.raw.create_pipeline_cache(&info, None) })?;
        Ok(Self { handle, path, loaded })
    }

    pub fn raw(&self) -> vk::PipelineCache {
        self.handle.raw
    }

    pub fn save(self) {
        let Some(path) = &self.path else { return };
        // SAFETY: the cache is this device's.
        let data = unsafe { self.handle.device.raw.get_pipeline_cache_data(self.raw()) };
        if let Some(data) = data.ok().filter(|data| *data != self.loaded) {
            let _ = write(path, &data);
        }
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let (mut sum, mut data) = ([0; 8], Vec::new());
    let mut file = File::open(path).ok()?.take(MAX_BYTES);
    file.read_exact(&mut sum).ok()?;
    file.read_to_end(&mut data).ok()?;
    (u64::from_le_bytes(sum) == StateHasher::of(&data)).then_some(data)
}

fn write(path: &Path, data: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&StateHasher::of(data).to_le_bytes())?;
    file.write_all(data)?;
    file.persist(path)?;
    Ok(())
}
