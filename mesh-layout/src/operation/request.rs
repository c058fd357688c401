//! What every operation has: a request, its properties and its work.

use super::planner::{Planned, Planner};

pub(crate) trait Request {
    /// The command and its main arguments, as the journal lists it.
    fn title(&self) -> String;

    /// Whether it must never add a collision, phantom or broken link.
    fn lays_nodes(&self) -> bool;

    /// Its work, under either rule set.
    fn plan(&self, planner: Planner) -> Planned;
}

/// Declares a request that can gain options later: `Name { required } => { options }`. An option starts as its
/// type's default, or as true with `= "yes"`.
macro_rules! request {
    (@default) => { Default::default() };
    (@default "yes") => { yes() };
    (
        $(#[$about:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $field_type:ty,)* }
        $(=> { $($(#[$doc:meta])* $option:ident: $type:ty $(= $default:tt)?,)* })?
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $field_type,)*
            $($($(#[$doc])* #[serde(default $(= $default)?)] pub $option: $type,)*)?
        }

        #[allow(clippy::new_without_default, reason = "only some requests need no argument")]
        impl $name {
            /// The request, with every option at its default.
            pub fn new($($field: impl Into<$field_type>),*) -> Self {
                Self { $($field: $field.into(),)* $($($option: request!(@default $($default)?),)*)? }
            }
        }

        mesh_core::setters!($name { $($($option: $type),*)? });
    };
}
pub(crate) use request;

pub(crate) fn yes() -> bool {
    true
}
