//! The material that enlarges a picture to the window.

use bevy::asset::embedded_asset;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "present.wgsl");
    app.add_plugins(Material2dPlugin::<Present>::default());
}

/// The shader says what each field means.
#[derive(ShaderType, Clone, Default, PartialEq)]
pub struct Placement {
    pub surround: LinearRgba,
    pub origin: Vec2,
    pub scale: Vec2,
    pub tube_centre: Vec2,
    pub tube_reach: Vec2,
}

impl Placement {
    /// In the middle of the window, with its corner on a whole pixel.
    pub fn centred(picture: Vec2, scale: Vec2, window: Vec2) -> Self {
        Self { origin: ((window - picture * scale) / 2.0).round(), scale, surround: LinearRgba::NONE, ..default() }
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default, PartialEq)]
#[bind_group_data(Variant)]
pub struct Present {
    #[uniform(0)]
    pub placement: Placement,
    #[texture(1)]
    #[sampler(2)]
    pub picture: Handle<Image>,
    pub crt: bool,
    pub see_through: bool,
}

/// Which parts of the shader are wanted. At a whole scale nothing need be blended, which is far quicker without a GPU.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant([(&'static str, bool); 3]);

impl From<&Present> for Variant {
    fn from(material: &Present) -> Self {
        let whole = material.placement.scale.fract() == Vec2::ZERO;
        Self([("CRT", material.crt), ("WHOLE", whole), ("SEE_THROUGH", material.see_through)])
    }
}

impl Material2d for Present {
    fn fragment_shader() -> ShaderRef {
        "embedded://radar_rat_race/app/display/present.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        if self.see_through { AlphaMode2d::Blend } else { AlphaMode2d::Opaque }
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut descriptor.fragment {
            let wanted = key.bind_group_data.0.into_iter().filter(|&(_, wanted)| wanted);
            fragment.shader_defs.extend(wanted.map(|(name, _)| name.into()));
        }
        Ok(())
    }
}
