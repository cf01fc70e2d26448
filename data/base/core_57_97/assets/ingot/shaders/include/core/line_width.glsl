// LineWidth is in DynamicTransforms.
