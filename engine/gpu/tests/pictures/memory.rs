//! What happens when the device's memory runs out.

use linefill_base::Tier;
use linefill_draw::{DrawError, DrawList, Material, MeshInstance};
use linefill_gpu::{GpuError, Renderer, Settings};

use crate::set::cube;

#[test]
fn running_out_at_any_step_is_a_clear_error_that_leaks_nothing() {
    let (mut settings, mut outcomes) = (Settings::default(), Vec::new());
    (settings.validate, settings.cache_folder) = (true, None);
    for mebibytes in [9, 17, 18, 20, 40, 400] {
        settings.memory_limit = Some(mebibytes << 20);
        let mut renderer = match Renderer::offscreen([256, 256], &settings) {
            Ok(renderer) => renderer,
            Err(error) => {
                outcomes.push(Err(error));
                continue;
            }
        };
        let (mut list, log) =
            (DrawList::new(renderer.limits(), Tier::best()), renderer.validation().unwrap());
        let mesh = list.add_mesh(&cube(Material::default())).unwrap();
        for _ in 0..2 {
            let instances = std::iter::repeat_n(MeshInstance::from([255; 4]), 20_000).enumerate();
            let instances = instances.map(|(at, mut one)| {
                one.place.translation.y = at as f32 * 1e3;
                one
            });
            outcomes.push(
                renderer.draw(&mut list, |frame| frame.rigid_meshes(mesh, instances)).map(drop),
            );
        }
        assert!(renderer.memory_in_use() <= mebibytes << 20);
        drop(renderer);
        assert_eq!(log.first(), None);
    }
    assert_eq!(outcomes.split_off(outcomes.len() - 2), [Ok(()), Ok(())]);
    for error in outcomes.into_iter().map(Result::unwrap_err) {
        assert!(matches!(
            error,
            GpuError::OutOfMemory | GpuError::Draw(DrawError::OutOfMemory { .. })
        ));
        assert!(error.to_string().starts_with("out of"));
    }
}
