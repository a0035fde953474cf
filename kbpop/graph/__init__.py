"""The KnowledgeBase, over two thin stores."""
