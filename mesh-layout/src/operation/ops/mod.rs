//! What each [`Operation`](crate::Operation) takes. `new` has what is required, and a method sets each option.
//!
//! ```
//! use mesh_core::Cell;
//! use mesh_layout::{Operation, ops};
//!
//! let operation = Operation::from(ops::Move::new("INN", Cell::new(3, 4)).swap(true));
//! assert_eq!(operation.to_string(), "move INN 3 4");
//! ```

/// Declares requests that can gain options later: `Name { required } => { options }`. An option starts as its
/// type's default, or as true with `= "yes"`.
macro_rules! requests {
    (@default) => { Default::default() };
    (@default "yes") => { yes() };
    ($(
        $(#[$about:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $field_type:ty,)* }
        $(=> { $($(#[$doc:meta])* $option:ident: $type:ty $(= $default:tt)?,)* })?
    )*) => {$(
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
                Self { $($field: $field.into(),)* $($($option: requests!(@default $($default)?),)*)? }
            }
        }

        mesh_core::setters!($name { $($($option: $type),*)? });
    )*};
}

mod bulk;
mod content;
mod wiring;

pub use self::{bulk::*, content::*, wiring::*};

fn yes() -> bool {
    true
}
