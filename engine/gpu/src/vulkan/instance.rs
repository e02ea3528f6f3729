//! Loads Vulkan, with the validation layer if it is asked for.

use std::ffi::{CStr, c_char};
use std::sync::{Arc, LazyLock};

use ash::{ext, vk};

use super::ValidationLog;
use crate::GpuError;
use crate::error::{Checked, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
/// Without the second, recent layers leave shaders' reads out of their hazard checks.
const LAYER_SWITCHES: [&CStr; 2] = [c"validate_sync", c"syncval_shader_accesses_heuristic"];

/// Never unloaded, since drivers leave threads and exit handlers behind.
// SAFETY: the system's Vulkan loader is a library that is safe to initialise.
static LOADER: LazyLock<Option<ash::Entry>> = LazyLock::new(|| unsafe { ash::Entry::load() }.ok());

pub(crate) struct Instance {
    pub entry: &'static ash::Entry,
    pub raw: ash::Instance,
    pub log: Option<ValidationLog>,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
}

impl Instance {
    pub fn new(extensions: &[&CStr], validate: bool) -> Result<Arc<Self>> {
        let entry = LOADER.as_ref().ok_or(GpuError::NoDriver)?;
        let application = vk::ApplicationInfo::default()
            .engine_name(c"Linefill")
            .api_version(vk::API_VERSION_1_3);
        let info = vk::InstanceCreateInfo::default().application_info(&application);
        let mut names: Vec<*const c_char> = extensions.iter().map(|name| name.as_ptr()).collect();
        let log = validate.then(ValidationLog::default);
        let created = match &log {
            Some(log) => create_validated(entry, info, &mut names, log),
            // SAFETY: all that `info` points to outlives the call.
            None => unsafe { entry.create_instance(&info.enabled_extension_names(&names), None) },
        };
        let raw = match created {
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => return Err(GpuError::NoValidationLayer),
            Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT) if !extensions.is_empty() => {
                // Window extensions come from the driver, so there may be no driver at all.
                super::list_devices()?;
                return Err(GpuError::Window(format!("the driver lacks one of {extensions:?}")));
            }
            created => created.checked()?,
        };
        let mut instance = Self { entry, raw, log, messenger: None };
        if let Some(log) = &instance.log {
            let functions = ext::debug_utils::Instance::new(entry, &instance.raw);
            // SAFETY: the extension is on, and `drop` destroys the messenger before the log.
            let made =
                unsafe { functions.create_debug_utils_messenger(&log.messenger_info(), None) };
            instance.messenger = Some(made.checked()?);
        }
        Ok(Arc::new(instance))
    }
}

/// Recent layers take their options as settings, and older ones as features.
fn create_validated(
    entry: &ash::Entry,
    info: vk::InstanceCreateInfo,
    extensions: &mut Vec<*const c_char>,
    log: &ValidationLog,
) -> Result<ash::Instance, vk::Result> {
    // SAFETY: the call takes only a string.
    let offered = unsafe { entry.enumerate_instance_extension_properties(Some(VALIDATION_LAYER)) }?;
    let has_settings = offered
        .iter()
        .any(|offer| offer.extension_name_as_c_str() == Ok(ext::layer_settings::NAME));
    let on = vk::TRUE;
    let switches = LAYER_SWITCHES.map(|name| vk::LayerSettingEXT {
        ty: vk::LayerSettingTypeEXT::BOOL32,
        value_count: 1,
        p_values: (&raw const on).cast(),
        ..vk::LayerSettingEXT::default().layer_name(VALIDATION_LAYER).setting_name(name)
    });
    let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&switches);
    let enabled = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
    let mut features = vk::ValidationFeaturesEXT::default().enabled_validation_features(&enabled);
    let (info, options) = match has_settings {
        true => (info.push_next(&mut settings), ext::layer_settings::NAME),
        false => (info.push_next(&mut features), ext::validation_features::NAME),
    };
    extensions.extend([ext::debug_utils::NAME.as_ptr(), options.as_ptr()]);
    let (layers, mut messenger) = ([VALIDATION_LAYER.as_ptr()], log.messenger_info());
    let info = info.enabled_layer_names(&layers).push_next(&mut messenger);
    // SAFETY: all that `info` points to outlives the call, and the log outlives the instance.
    let create =
        |names| unsafe { entry.create_instance(&info.enabled_extension_names(names), None) };
    match create(extensions) {
        // A loader older than the layer refuses the last name. The layer reads its settings anyway.
        Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT) if has_settings => {
            create(&extensions[..extensions.len() - 1])
        }
        created => created,
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: devices and surfaces hold the instance, so they are gone.
        unsafe {
            if let Some(messenger) = self.messenger {
                let functions = ext::debug_utils::Instance::new(self.entry, &self.raw);
                functions.destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}
