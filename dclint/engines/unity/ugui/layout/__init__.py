"""Where each RectTransform lies once the layout components and the stock controls have run."""
