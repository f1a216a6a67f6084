/** Swaps a damage rule in a running world. This package is the model; the versions of the rule are resources. */
@NullMarked
package et.demo.reload;

import org.jspecify.annotations.NullMarked;
