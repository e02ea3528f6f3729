//! Prints and counts what the validation layer says.

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use ash::vk;

/// The validation layer's warnings and errors, which are also printed to standard error.
///
/// A clone outlives its renderer, and so also counts what is said while that is dropped.
#[derive(Clone, Debug, Default)]
pub struct ValidationLog(Arc<Messages>);

#[derive(Debug, Default)]
struct Messages {
    count: AtomicUsize,
    first: OnceLock<String>,
}

impl ValidationLog {
    /// How many messages there have been.
    pub fn count(&self) -> usize {
        self.0.count.load(Ordering::Relaxed)
    }

    /// The first message, which usually explains the rest.
    pub fn first(&self) -> Option<&str> {
        self.0.first.get().map(String::as_str)
    }

    /// This log must outlive whatever is made from the result.
    pub(super) fn messenger_info(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'_> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
        };
        // General messages are the loader's, about drivers that this program does not use.
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(note))
            .user_data(Arc::as_ptr(&self.0).cast_mut().cast())
    }
}

unsafe extern "system" fn note(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: `data` and its strings are valid during the call, and the instance keeps the log that
    // `messages` points into.
    let (name, text, messages) = unsafe {
        let data = &*data;
        (data.message_id_name_as_c_str(), data.message_as_c_str(), &*messages.cast::<Messages>())
    };
    let [name, text] = [name, text].map(|text| text.unwrap_or_default().to_string_lossy());
    let message = format!("{name}: {text}");
    // A closed standard error must not panic inside the driver.
    linefill_base::say!("validation: {message}");
    messages.first.get_or_init(|| message);
    messages.count.fetch_add(1, Ordering::Relaxed);
    vk::FALSE
}

#[cfg(test)]
mod tests {
    use gpu_allocator::MemoryLocation;

    use super::super::{Adapter, Buffer, Commands, Device, Instance, Recording};
    use super::*;
    use crate::DeviceChoice;

    #[test]
    fn the_layer_catches_two_writes_with_no_barrier_between_them() {
        let instance = Instance::new(&[], true).unwrap();
        let log = instance.log.clone().unwrap();
        let adapter = Adapter::choose(&instance, None, &DeviceChoice::Best).unwrap();
        let device = Device::new(instance, adapter, false, u64::MAX).unwrap();
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let buffer = Buffer::new(&device, 256, usage, MemoryLocation::GpuOnly).unwrap();
        let mut commands = Commands::new(&device).unwrap();
        let recording @ Recording { device, raw } = commands.begin().unwrap();
        // SAFETY: the bytes lie in the buffer, and the commands are never submitted.
        let fill = || unsafe { device.cmd_fill_buffer(raw, buffer.raw(), 0, 256, 1) };
        fill();
        recording.finish_buffer_copies();
        fill();
        assert_eq!(log.first(), None);
        fill();
        assert_eq!(log.count(), 1);
        assert!(log.first().unwrap().contains("WRITE-AFTER-WRITE"));
    }
}
